"""A record's fields as a librarian reads and types them."""

import re
from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext_lazy as _

from extraction.names import split_name
from extraction.record import Date, Name, name_text
from portal.desk.errors import Refusal
from portal.desk.fields import SHAPES

MAIN_LABELS = {
    "title": _("Title"),
    "author": _("Authors"),
    "container-title": _("Journal or book"),
    "issued": _("Date"),
    "volume": _("Volume"),
    "issue": _("Issue"),
    "page": _("Pages"),
    "DOI": "DOI",
    "publisher": _("Publisher"),
    "type": _("Type"),
}
LABELS = MAIN_LABELS | {
    "abstract": _("Abstract"),
    "keywords": _("Keywords"),
    "other-titles": _("Titles in other languages"),
    "other-authors": _("Authors in another language"),
    "other-abstracts": _("Abstracts in other languages"),
    "other-keywords": _("Keywords in other languages"),
    "editor": _("Editors"),
    "translator": _("Translators"),
    "affiliations": _("Affiliations"),
    "collection-title": _("Series"),
    "event-title": _("Conference"),
    "number-of-pages": _("Number of pages"),
    "edition": _("Edition"),
    "genre": _("Genre"),
    "publisher-place": _("Place of publication"),
    "institution": _("Institution"),
    "arxiv": "arXiv",
    "language": _("Language"),
    "udc": _("UDC"),
    "bbk": _("BBK"),
    "speciality": _("Speciality"),
    "note": _("Note"),
    "kind": _("Kind of document"),
}
ALL_FIELDS = list(dict.fromkeys([*LABELS, *SHAPES]))
CHOICES = {
    "type": {
        "article-journal": _("Journal article"),
        "paper-conference": _("Conference paper"),
        "chapter": _("Chapter"),
        "book": _("Book"),
        "thesis": _("Thesis"),
        "report": _("Technical report"),
        "article": _("Preprint"),
        "patent": _("Patent"),
        "standard": _("Standard"),
        "legislation": _("Law"),
        "dataset": _("Data set"),
        "software": _("Software"),
        "webpage": _("Web page"),
        "document": _("Other"),
    },
    "kind": {
        "article": _("Article"),
        "thesis_abstract": _("Thesis abstract"),
        "thesis": _("Thesis"),
        "book": _("Book"),
        "proceedings": _("Proceedings"),
    },
}


def label_of(field: str) -> object:
    return LABELS.get(field, field)


def to_text(field: str, value: Any) -> str:
    if value is None:
        return ""
    if SHAPES[field] is Date:
        return "-".join(f"{part:02}" for part in value["date-parts"][0])
    if SHAPES[field] == list[Name]:
        return "\n".join(map(_name_line, value))
    return "\n".join(value) if isinstance(value, list) else str(value)


def shown_text(field: str, value: Any) -> str:
    if value and SHAPES[field] == list[Name]:
        return ", ".join(map(name_text, value))
    text = to_text(field, value)
    return str(CHOICES.get(field, {}).get(text, text.replace("\n", "; ")))


def from_text(field: str, text: str, old: Any = None) -> object:
    """The inverse of `to_text`. A name whose line is unchanged keeps what the line does not show, such as an ORCID."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if not lines:
        return None
    if SHAPES[field] is Date:
        return _date(text.strip())
    if SHAPES[field] == list[Name]:
        return _names([part.strip() for line in lines for part in _split_line(line)], old or [])
    return lines if SHAPES[field] == list[str] else "\n".join(lines)


def _name_line(name: Name) -> str:
    if "literal" in name:
        return f"{{{name['literal']}}}"
    return ", ".join(filter(None, [name.get("family"), name.get("given")]))


def _split_line(line: str) -> list[str]:
    return [line] if line.startswith("{") else [part for part in line.split(";") if part.strip()]


def _names(lines: Sequence[str], old: Sequence[Name]) -> list[Name]:
    known = {_name_line(name): name for name in old}
    return [known.get(line) or _name(line) for line in lines]


def _name(line: str) -> Name:
    if line.startswith("{"):
        return {"literal": line.strip("{} ")}
    family, *given = (part.strip() for part in line.split(","))
    if len(given) > 1 or (given and "." in family.removeprefix("St.")):
        raise Refusal(_("Put each name on a line of its own: “%(line)s”.") % {"line": line})
    return {"family": family, "given": given[0]} if given else split_name(line)


def _date(text: str) -> Date:
    if re.fullmatch(r"\d{3,4}([-./]\d\d?){0,2}", text):
        return {"date-parts": [list(map(int, re.split("[-./]", text)))]}
    if re.fullmatch(r"(\d\d?\.){1,2}\d{4}", text):
        return {"date-parts": [list(map(int, reversed(text.split("."))))]}
    raise Refusal(_("Write a year, or a date such as 2003-12-31."))
