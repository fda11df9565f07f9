"""A document's lines -> its references."""

from collections.abc import Sequence

from extraction.bibliography.contexts import add_contexts
from extraction.bibliography.entries import ReferenceList
from extraction.bibliography.pasted import split_pasted
from extraction.bibliography.repeats import parse_entries
from extraction.bibliography.run_in import unfold
from extraction.bibliography.selection import find_lists
from extraction.lines import Line
from extraction.record import Kind, Record

__all__ = ["find_lists", "read_references", "split_pasted"]


def _records(lines: Sequence[Line], found: ReferenceList) -> list[Record]:
    twins = [entry.parallel.text for entry in found.entries if entry.parallel]
    parallels = iter(parse_entries(twins) if twins else ())
    records = parse_entries([entry.text for entry in found.entries])
    for entry, record in zip(found.entries, records, strict=True):
        record["source-page"] = lines[entry.lines[0]].page
        if entry.parallel:
            record["parallel"] = next(parallels)
    return records


def _identity(record: Record) -> tuple[str, str]:
    return record["raw"], record.get("title", "")  # "Ibid." is another work each time


def read_references(lines: Sequence[Line], kind: Kind = "article") -> list[Record]:
    """The entries of all the document's lists, parsed, each with the sentences that cite it."""
    lines = unfold(lines)
    lists = find_lists(lines, kind)
    entries = [each for found in lists for entry in found.entries for each in (entry, entry.parallel) if each]
    listed = {index for entry in entries for index in entry.lines}
    references: list[Record] = []
    in_earlier_lists: dict[tuple[str, str], Record] = {}
    start = 0
    for found in lists:
        # A list serves the text since the list before it; the last one also serves the appendices.
        stop = len(lines) if found is lists[-1] else found.last_line
        records = _records(lines, found)
        body = [lines[index] for index in range(start, stop) if index not in listed]
        add_contexts(body, records, [entry.number for entry in found.entries])
        for record in records:
            if (earlier := in_earlier_lists.get(_identity(record))) is None:
                references.append(record)
            elif "contexts" in record:
                earlier.setdefault("contexts", []).extend(record["contexts"])
        in_earlier_lists.update((key, each) for each in records if (key := _identity(each)) not in in_earlier_lists)
        start = stop
    return references
