"""The fields that a template can read, as a cataloguer knows them."""

from typing import Any, cast

from django.utils.translation import gettext_lazy as _

from extraction.record import Record, name_text, year_of

LABELS: dict[str, Any] = {
    "title": _("Title"),
    "author": _("Authors"),
    "container-title": _("Journal"),
    "issued": _("Year"),
    "volume": _("Volume"),
    "issue": _("Issue"),
    "page": _("Pages"),
    "DOI": "DOI",
    "abstract": _("Abstract"),
    "keywords": _("Keywords"),
    "udc": _("UDC"),
    "references": _("References"),
    "pdf": _("Link to the PDF file"),
    "other-titles": _("Title in another language"),
    "other-authors": _("Authors in another language"),
    "publisher": _("Publisher"),
    "ISSN": "ISSN",
}


def labels(fields: list[str]) -> str:
    return ", ".join(str(LABELS.get(field, field)) for field in fields)


def shown_fields(record: Record) -> list[tuple[object, str]]:
    return [(label, _shown(record, field)) for field, label in LABELS.items() if field in record]


def _shown(record: Record, field: str) -> str:
    value = cast(dict[str, Any], record)[field]
    if field == "references":
        return f"{len(value)}: {value[0].get('raw') or value[0].get('title', '')} …"
    if field in ("author", "other-authors"):
        value = list(map(name_text, value))
    return str(year_of(record)) if field == "issued" else "; ".join(value) if isinstance(value, list) else value
