"""Which of the lists in a document are its references."""

import re
from collections.abc import Sequence

from extraction.bibliography.alphabet import carries_on, is_alphabetical
from extraction.bibliography.classifier import classify
from extraction.bibliography.entries import ReferenceList
from extraction.bibliography.lists import ListFinder
from extraction.bibliography.notes import citations_in, find_notes, reads_like_notes
from extraction.bibliography.parallel import merge_parallel
from extraction.lines import Line
from extraction.record import Kind

OWN_PUBLICATIONS = re.compile("публик|автор|соискател|по теме|publications", re.IGNORECASE)
LEAST_CITING_NOTES = 2
PAGES_APART = 1
LINES_APART = 6  # room for a subheading


def _is_scattered(found: ReferenceList, lines: Sequence[Line]) -> bool:
    """Footnotes that all cite look like a list, but the text runs between them."""
    own = sum(len(entry.lines) for entry in found.entries)
    pages = lines[found.last_line].page - lines[found.first_line].page
    return not found.heading and pages > PAGES_APART and own < 0.4 * (found.last_line - found.first_line)


def _without_strays(lists: list[ReferenceList]) -> list[ReferenceList]:
    """Beside a list with a heading, one without is mostly an enumeration, another paper's, or an advertisement."""
    headed = [found for found in lists if found.heading]
    largest = max((len(found.entries) for found in headed or lists if found.heading or found.style), default=0)
    kept: list[ReferenceList] = []
    for found in lists:
        if found.heading or len(found.entries) > 2 * largest or (found.style and (kept or not headed)):
            kept.append(found)
        elif kept and is_alphabetical(kept[-1].texts) and carries_on(kept[-1].texts, found.texts):
            kept[-1].entries += found.entries  # after pages of tables or figures
    return kept


def _own_publications(lists: list[ReferenceList]) -> list[ReferenceList]:
    """The count may start afresh under each subheading, which makes a list with no heading of its own."""
    own: list[ReferenceList] = []
    for found in lists:
        follows = own and not found.heading and found.first_line - own[-1].last_line <= LINES_APART
        if follows or OWN_PUBLICATIONS.search(found.heading):
            own.append(found)
    return own


def find_lists(lines: Sequence[Line], kind: Kind = "article") -> list[ReferenceList]:
    if not lines:
        return []
    lists: list[ReferenceList] = []
    notes: list[ReferenceList] = []
    for found in merge_parallel(ListFinder(lines, classify([line.text for line in lines])).lists()):
        (notes if reads_like_notes(found) or _is_scattered(found, lines) else lists).append(found)
    if kind == "thesis_abstract":
        lists = _own_publications(lists) or lists
    if lists:
        return _without_strays(lists)
    by_text = ReferenceList([entry for found in notes for entry in found.entries])
    cited = max(map(citations_in, (find_notes(lines), by_text)), key=lambda found: len(found.entries))
    return [cited] if len(cited.entries) >= LEAST_CITING_NOTES else []
