"""Catalogue exports -> records, one at a time."""

from collections.abc import Iterator
from pathlib import Path

from extraction.catalogues.entries import Entry, Problem
from extraction.catalogues.formats import reader_for
from extraction.catalogues.tables import Layout, read_table
from extraction.errors import UnreadableFile

__all__ = ["Entry", "Layout", "Problem", "holds_records", "is_table", "read_records"]

FORMATS = "BibTeX, RIS, EndNote, PubMed, Web of Science, MARC, JSON, OAI-PMH, CSV or XLSX"


def holds_records(path: Path) -> bool:
    """Whether the file is a catalogue export rather than a document."""
    return reader_for(path) is not None


def is_table(path: Path) -> bool:
    return reader_for(path) is read_table


def read_records(path: Path, layout: Layout | None = None) -> Iterator[Entry]:
    """The file's records in order, with a `Problem` in place of each bad one. `layout` corrects a table's columns.

    Raises UnreadableFile, with the cause, if the file fails before its first record.
    """
    count = 0
    try:
        if not path.stat().st_size:
            raise UnreadableFile("This file is empty.")
        reader = reader_for(path)
        if reader is None:
            raise UnreadableFile(f"This is not a file of records. Use {FORMATS}.")
        for entry in read_table(path, layout) if reader is read_table else reader(path):
            count += 1
            yield entry
    except OSError as error:
        raise UnreadableFile(f"{error.strerror}.") from error
    except UnreadableFile as error:
        if not count:
            raise
        yield Problem(f"after record {count}", f"{error} The rest of the file was not read.")
