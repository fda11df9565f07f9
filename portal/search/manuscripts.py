"""Reading a visitor's file, in a child process with limits of time and memory."""

from functools import partial
from itertools import islice
from pathlib import Path

from extraction.batch import extract_many
from extraction.catalogues import Problem, holds_records, read_records
from extraction.errors import UnreadableFile
from extraction.pipeline import Extraction, extract
from extraction.record import Record
from linking.forms import with_parsed_fields


def references_in(path: Path, limit: int, seconds: float) -> list[Record]:
    """The first references of a document, or the first records of a file of records. Raises UnreadableFile."""
    (outcome,) = extract_many([path], partial(_read, limit=limit), seconds, seconds)
    if isinstance(outcome, UnreadableFile):
        raise outcome
    return outcome.documents


def _read(path: Path, limit: int) -> Extraction:
    if not holds_records(path):
        cited = (reference for document in extract(path).documents for reference in document.get("references", []))
        return Extraction(list(islice(cited, limit)), [])
    # A bad record keeps its place in the list, and shows what is wrong with it.
    entries = islice(read_records(path), limit)
    records: list[Record] = [{"note": str(entry)} if isinstance(entry, Problem) else entry for entry in entries]
    return Extraction(with_parsed_fields(records), [])
