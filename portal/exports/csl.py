"""A record as an item that the CSL-JSON schema allows."""

from typing import Any

from extraction.record import Record
from portal.exports.fields import publisher_of, title_of
from portal.search.traits import kind_of

TYPES = {"article": "article-journal", "proceedings": "book", "thesis_abstract": "thesis", "other": "document"}
FIELDS = (
    *("container-title", "collection-title", "event-title", "issued", "volume", "issue", "page", "number-of-pages"),
    *("edition", "genre", "publisher-place", "DOI", "ISBN", "ISSN", "PMID", "URL", "note", "language", "abstract"),
)
OWN_FIELDS = ("kind", "other-titles", "other-abstracts", "institution", "arxiv", "udc", "bbk", "speciality")


def csl_item(id: int, record: Record) -> dict[str, Any]:
    kind = kind_of(record)
    item = {
        "id": id,
        "type": record.get("type") or TYPES.get(kind, kind),
        "title": title_of(record),
        **{role: _names(record.get(role, [])) for role in ("author", "editor", "translator")},
        **{field: record.get(field) for field in FIELDS},
        "publisher": publisher_of(record),
        "keyword": ", ".join(record.get("keywords", [])),
        "custom": {field: record.get(field) for field in OWN_FIELDS if field in record},
    }
    return {field: value for field, value in item.items() if value}


def _names(names: Any) -> list[dict[str, str]]:
    return [{part: text for part, text in name.items() if part != "ORCID"} for name in names]
