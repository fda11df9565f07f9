"""Anything that a file offers as a record, brought to the types and invariants of `Record`."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, cast, get_args

from extraction.catalogues import values
from extraction.catalogues.kinds import csl_type
from extraction.catalogues.values import BadRecord, listed, prose, text
from extraction.record import Date, Kind, Record, issued_in, name_text, year_of

__all__ = ["BadRecord", "normalised"]

KINDS = get_args(Kind)
MAX_PROSE = 20_000
MAX_LIST = 10_000  # people or references in one record
IDENTIFYING = ("title", "raw", "DOI", "PMID", "arxiv", "ISBN", "URL", "author", "editor", "container-title", "abstract")


def _issued(value: object) -> Date | None:
    return issued_in(year) if (year := values.year(value)) else None


def _several(value: object, limit: int = values.MAX_TEXT) -> list[str]:
    return list(dict.fromkeys(filter(None, (prose(item, limit) for item in listed(value)))))[:200]


def _keywords(value: object) -> list[str]:
    groups = _several(value, MAX_PROSE)
    separator = "," if isinstance(value, str) and ";" not in value else ";"
    return _several([word for group in groups for word in group.split(separator)], 200)


def _pmid(value: object) -> str:
    match = re.search(r"\d{1,9}", text(value))
    return match[0] if match else ""


_SHORT = ("number-of-pages", "edition", "arxiv", "language")
_CLEANED: dict[str, Callable[[Any], object]] = {
    "title": partial(prose, limit=2000),
    **dict.fromkeys(("container-title", "collection-title", "event-title", "publisher"), prose),
    **dict.fromkeys(("author", "other-authors", "editor", "translator"), values.names),
    **dict.fromkeys(("genre", "publisher-place", "institution"), prose),
    **dict.fromkeys(("other-titles", "affiliations"), _several),
    **dict.fromkeys(("keywords", "other-keywords"), _keywords),
    **dict.fromkeys(("raw", "note"), partial(prose, limit=5000)),
    "abstract": partial(prose, limit=MAX_PROSE),
    "other-abstracts": partial(_several, limit=MAX_PROSE),
}
_CONVERTERS: dict[str, Callable[[Any], object]] = {
    "type": csl_type,
    **_CLEANED,
    **dict.fromkeys(("udc", "bbk", "speciality"), text),
    **dict.fromkeys(_SHORT, partial(text, limit=100)),
    **dict.fromkeys(("volume", "issue"), lambda value: text(value, 100).replace("–", "-")),
    "issued": _issued,
    "page": values.pages,
    "DOI": values.doi,
    "ISBN": values.isbn,
    "ISSN": values.issn,
    "PMID": _pmid,
    "URL": values.url,
}
FIELDS = frozenset(_CONVERTERS)


def normalised(fields: Mapping[str, Any]) -> Record:
    """Raises BadRecord if nothing in the fields could tell which work is meant."""
    record = _described(fields)
    if not _is_identifiable(record):
        raise BadRecord("This record has no title, author or identifier.")
    references = listed(fields.get("references"))
    if max(len(references), len(record.get("author", [])), len(record.get("editor", []))) > MAX_LIST:
        raise BadRecord(f"This record lists more than {MAX_LIST:,} people or references.")
    if cited := list(filter(_is_identifiable, map(_reference, references))):
        record["references"] = cited
    if identifier := text(fields.get("id")):
        record["id"] = fields["id"] if type(fields["id"]) is int and abs(fields["id"]) < 2**63 else identifier
    warnings = _several(fields["warnings"]) if "warnings" in fields else []
    if "issued" not in record and re.search("[1-9]", written := values.date_text(fields.get("issued"))):
        warnings.append(f"The date “{written}” was left out, since it has no possible four-digit year.")
    if warnings:
        record["warnings"] = warnings
    return record


def _described(fields: Mapping[str, Any]) -> Record:
    converted = ((name, _CONVERTERS[name](value)) for name, value in fields.items() if value and name in FIELDS)
    record = cast(Record, {name: value for name, value in converted if value})
    if "DOI" not in record and "doi.org/" in record.get("URL", "") and (doi := values.doi(record["URL"])):
        record["DOI"] = doi
    if fields.get("kind") in KINDS:
        record["kind"] = fields["kind"]
    if original := _original(fields):
        record["original"] = original
    return record


def _original(fields: Mapping[str, Any]) -> dict[str, str]:
    """The text of each field that cleaning changes. A reader that undoes markup itself supplies `original`."""
    original = {}
    for name, value in fields.items():
        if value and name in _CLEANED and values.MARKUP.search(written := values.as_written(value)):
            written = text(written, MAX_PROSE)
            if prose(written, MAX_PROSE) != written:
                original[name] = written
    if isinstance(supplied := fields.get("original"), dict):
        original |= {name: kept for name in _CLEANED if name in supplied and (kept := text(supplied[name], MAX_PROSE))}
    return original


def _is_identifiable(record: Record) -> bool:
    return any(name in record for name in IDENTIFYING)


def _reference(value: object) -> Record:
    record = _described(value if isinstance(value, dict) else {"raw": value})
    if "raw" not in record and "title" not in record and (written := _written(record)):
        record["raw"] = written
    return record


def _written(record: Record) -> str:
    """Something to show for a reference that has neither text nor title."""
    parts = [*map(name_text, record.get("author", [])[:1]), record.get("container-title"), year_of(record)]
    parts += [record.get("volume"), record.get("page")]
    parts.append(f"https://doi.org/{record['DOI']}" if "DOI" in record else record.get("URL"))
    parts += [f"{name} {record.get(name)}" for name in ("PMID", "ISBN", "arxiv") if name in record]
    return ", ".join(str(part) for part in parts if part)
