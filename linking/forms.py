"""Completes a record as it came, so that its fields can be compared."""

from collections.abc import Sequence
from typing import cast

from extraction.record import Record


def with_parsed_fields(records: Sequence[Record]) -> list[Record]:
    """The records, with the fields of those that have only `raw` filled in by the reference parser."""
    unparsed = sorted({record["raw"] for record in records if _is_unparsed(record)})
    if not unparsed:
        return list(records)
    from extraction.references import parse_references  # loads a model, which catalogue records do not need

    parsed = dict(zip(unparsed, parse_references(unparsed), strict=True))
    return [cast(Record, parsed[record["raw"]] | record) if _is_unparsed(record) else record for record in records]


def _is_unparsed(record: Record) -> bool:
    return "raw" in record and not ("title" in record or "author" in record or "container-title" in record)
