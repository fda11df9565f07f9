"""Filters that print the parts of a record."""

from django import template
from django.utils.translation import gettext as _

from extraction.record import Record, name_text, year_of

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
def imprint(record: Record) -> str:
    """Where and when it appeared: "Nature, 2003, 12(4), 16–23"."""
    place = record.get("container-title") or record.get("publisher") or record.get("institution")
    volume, issue = record.get("volume"), record.get("issue")
    number = f"{volume}({issue})" if volume and issue else volume or (issue and f"№ {issue}")
    return ", ".join(map(str, filter(None, [place, year_of(record), number, record.get("page", "").replace("-", "–")])))
