"""Filters that print the parts of a record."""

from django import template
from django.utils.translation import gettext as _

from extraction.record import Record, name_text, year_of
from extraction.scripts import is_cyrillic

register = template.Library()

NAMES_IN_A_LIST = 6


@register.filter
def heading(record: Record) -> str:
    return record.get("title") or record.get("raw") or _("Untitled")


@register.filter
def byline(record: Record) -> str:
    names = [name_text(name) for name in record.get("author") or record.get("editor", [])]
    return ", ".join(names[:NAMES_IN_A_LIST]) + (" " + _("et al.") if len(names) > NAMES_IN_A_LIST else "")


@register.filter
def place(record: Record) -> str:
    return record.get("container-title") or record.get("publisher") or record.get("institution", "")


@register.filter
def numbering(record: Record) -> str:
    """The year, volume, issue and pages: "2003, 12(4), 16–23"."""
    volume, issue = record.get("volume"), record.get("issue")
    number = f"{volume}({issue})" if volume and issue else volume or (issue and f"№ {issue}")
    return ", ".join(map(str, filter(None, [year_of(record), number, record.get("page", "").replace("-", "–")])))


@register.filter
def imprint(record: Record) -> str:
    return ", ".join(filter(None, [place(record), numbering(record)]))


@register.filter
def in_full(record: Record) -> str:
    """A reference as it was printed, or else made from its fields."""
    parts = [byline(record), heading(record), imprint(record)]
    return record.get("raw") or " ".join(part if part[-1] in ".?!" else f"{part}." for part in parts if part)


@register.filter
def language(text: str) -> str:
    """For the `lang` attribute, by which screen readers choose a voice."""
    return "ru" if is_cyrillic(text) else "en"
