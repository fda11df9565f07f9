"""Lists of works as files. Each is written as it is read, so memory holds little more than the ids."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import orjson

from extraction.record import year_of
from portal.bulk import chunks
from portal.exports.bibtex import bibtex_entry
from portal.exports.csl import csl_item
from portal.exports.fields import dashed, inverted, one_line, publisher_of, title_of
from portal.exports.graphml import graphml
from portal.exports.ris import ris_entry
from portal.exports.spreadsheets import csv_lines
from portal.exports.works import Row, Selection, exported_works, ids_of, rows_of
from portal.search.traits import kind_of

PIECES_PER_WRITE = 200
COLUMNS = (
    *("id", "title", "authors", "year", "venue", "volume", "issue", "pages", "publisher", "doi", "kind", "held"),
    *("citations", "independent_citations"),
)


@dataclass(frozen=True)
class Format:
    label: str
    suffix: str
    media_type: str
    write: Callable[[Sequence[int]], Iterator[str]]


def _bibtex(ids: Sequence[int]) -> Iterator[str]:
    return (bibtex_entry(work.id, work.record) + "\n" for work in rows_of(ids))


def _ris(ids: Sequence[int]) -> Iterator[str]:
    return (ris_entry(work.id, work.record) + "\r\n" for work in rows_of(ids))


def _csl_json(ids: Sequence[int]) -> Iterator[str]:
    yield "["
    for place, work in enumerate(rows_of(ids)):
        yield (",\n" if place else "\n") + orjson.dumps(csl_item(work.id, work.record)).decode()
    yield "\n]\n"


def _csv(ids: Sequence[int]) -> Iterator[str]:
    return csv_lines(COLUMNS, map(_cells, rows_of(ids)))


def _cells(work: Row) -> list[object]:
    record = work.record
    return [
        work.id,
        one_line(title_of(record)),
        "; ".join(map(inverted, record.get("author", []))),
        year_of(record),
        record.get("container-title"),
        # With a hyphen, a spreadsheet would take pages 1-12 for a date.
        *(dashed(str(record.get(field, ""))) for field in ("volume", "issue", "page")),
        publisher_of(record),
        record.get("DOI"),
        kind_of(record),
        "yes" if work.held else "no",
        work.citation_count,
        work.independent_count,
    ]


def _json_lines(ids: Sequence[int]) -> Iterator[str]:
    return (orjson.dumps(work).decode() + "\n" for work in exported_works(ids))


DOWNLOADS = {
    "bibtex": Format("BibTeX", "bib", "application/x-bibtex", _bibtex),
    "ris": Format("RIS", "ris", "application/x-research-info-systems", _ris),
    "csl-json": Format("CSL-JSON", "json", "application/vnd.citationstyles.csl+json", _csl_json),
    "csv": Format("CSV", "csv", "text/csv", _csv),
    "graphml": Format("GraphML", "graphml", "application/graphml+xml", graphml),
}
FORMATS = {"jsonl": Format("JSON Lines", "jsonl", "application/jsonl", _json_lines)} | DOWNLOADS


def export(works: Selection, format: str) -> Iterator[bytes]:
    """The works in their given order, in UTF-8."""
    pieces = FORMATS[format].write(ids_of(works))
    return ("".join(chunk).encode() for chunk in chunks(pieces, PIECES_PER_WRITE))
