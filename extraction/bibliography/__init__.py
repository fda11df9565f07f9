"""A document's lines -> its references."""

from collections.abc import Sequence

from extraction.bibliography.classifier import classify
from extraction.bibliography.contexts import add_contexts
from extraction.bibliography.lists import ListFinder, ReferenceList
from extraction.bibliography.parallel import merge_parallel
from extraction.bibliography.pasted import split_pasted
from extraction.bibliography.repeats import parse_entries
from extraction.lines import Line
from extraction.record import Kind, Record

__all__ = ["find_lists", "read_references", "split_pasted"]


def find_lists(lines: Sequence[Line], kind: Kind = "article") -> list[ReferenceList]:
    if not lines:
        return []
    return merge_parallel(ListFinder(lines, classify([line.text for line in lines])).lists())


def _records(lines: Sequence[Line], found: ReferenceList) -> list[Record]:
    twins = [entry.parallel.text for entry in found.entries if entry.parallel]
    parallels = iter(parse_entries(twins) if twins else ())
    records = parse_entries([entry.text for entry in found.entries])
    for entry, record in zip(found.entries, records, strict=True):
        record["source-page"] = lines[entry.lines[0]].page
        if entry.parallel:
            record["parallel"] = next(parallels)
    return records


def read_references(lines: Sequence[Line], kind: Kind = "article") -> list[Record]:
    """The entries of all the document's lists, parsed, each with the sentences that cite it."""
    lists = find_lists(lines, kind)
    entries = [each for found in lists for entry in found.entries for each in (entry, entry.parallel) if each]
    listed = {index for entry in entries for index in entry.lines}
    references = []
    start = 0
    for found in lists:
        # A list serves the text since the list before it; the last one also serves the appendices.
        stop = len(lines) if found is lists[-1] else found.last_line
        records = _records(lines, found)
        body = [lines[index] for index in range(start, stop) if index not in listed]
        add_contexts(body, records, [entry.number for entry in found.entries])
        references += records
        start = stop
    return references
