"""Which of the lists in a document are its references."""

import re
from collections.abc import Sequence

from extraction.bibliography.classifier import classify
from extraction.bibliography.lists import ListFinder, ReferenceList
from extraction.bibliography.notes import citations_in, find_notes, reads_like_notes
from extraction.bibliography.parallel import merge_parallel
from extraction.lines import Line
from extraction.record import Kind

OWN_PUBLICATIONS = re.compile("публик|автор|соискател|по теме|publications", re.IGNORECASE)
LEAST_CITING_NOTES = 2
PAGES_APART = 1


def _is_scattered(found: ReferenceList, lines: Sequence[Line]) -> bool:
    """Footnotes that all cite look like a list, but the text runs between them."""
    own = sum(len(entry.lines) for entry in found.entries)
    pages = lines[found.last_line].page - lines[found.first_line].page
    return not found.heading and pages > PAGES_APART and own < 0.4 * (found.last_line - found.first_line)


def _without_strays(lists: list[ReferenceList]) -> list[ReferenceList]:
    """Before the first list with a heading, a short one without is an enumeration, or the end of another paper."""
    first = next((found for found in lists if found.heading), None)
    if first is None:
        return lists
    return [each for each in lists if each.first_line >= first.first_line or len(each.entries) > 2 * len(first.entries)]


def find_lists(lines: Sequence[Line], kind: Kind = "article") -> list[ReferenceList]:
    if not lines:
        return []
    lists, notes = [], []
    for found in merge_parallel(ListFinder(lines, classify([line.text for line in lines])).lists()):
        (notes if reads_like_notes(found) or _is_scattered(found, lines) else lists).append(found)
    if kind == "thesis_abstract":
        lists = [found for found in lists if OWN_PUBLICATIONS.search(found.heading)] or lists
    if lists:
        return _without_strays(lists)
    by_text = ReferenceList([entry for found in notes for entry in found.entries])
    cited = max(map(citations_in, (find_notes(lines), by_text)), key=lambda found: len(found.entries))
    return [cited] if len(cited.entries) >= LEAST_CITING_NOTES else []
