"""Puts records together."""

from typing import cast

from extraction.record import Record


def filled(fields: dict[str, object]) -> Record:
    """A record of the fields that have a value."""
    return cast(Record, {key: value for key, value in fields.items() if value})


def within_volume(paper: Record, volume: Record) -> Record:
    """A paper's header, completed from the title page of the volume or issue that holds it."""
    shared = {key: volume.get(key) for key in ("issued", "publisher", "publisher-place", "volume", "issue", "ISSN")}
    record = paper | filled({**shared, "container-title": volume.get("title"), "kind": "article"})
    record["type"] = "article-journal" if "ISSN" in volume and "ISBN" not in volume else "paper-conference"
    if record.get("DOI") == volume.get("DOI"):
        record.pop("DOI", None)
    return record
