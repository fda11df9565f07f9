"""Page numbers, running heads and running feet."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from rapidfuzz.distance import JaroWinkler

from extraction.lines import Line

EDGE_LINES = 5
PAGE_REACH = 4  # a head is sought on this many following pages, so that time stays linear
SAME_TEXT = 0.95
SAME_HEIGHT = 3.0
NUMBER = re.compile(r"\d+")
OUTER_NUMBER = re.compile(r"^(\d{1,5})(?= |$)|(?<= )(\d{1,5})$")
PAGE_NUMBER = re.compile(
    r"\W{0,3}(?:page |p\. ?|стр\. ?|с\. ?|seite |e|s)?(\d{1,5})(?: ?(?:of|из|/) ?\d+)?[^\w.]{0,3}", re.I
)
SHORTEST_TEXT_PAGE, LONGEST_TEXT_PAGE = 8, 250


class Edge(NamedTuple):
    """A line at the top or the bottom of a page, `depth` lines in."""

    position: int
    line: Line
    page: int
    at_top: bool
    depth: int
    words: str


def _pages_of_plain_text(lines: Sequence[Line]) -> list[list[int]]:
    """A text with no page breaks is cut after each line of its longest sequence of page numbers."""
    latest: dict[int, int] = {}
    previous: dict[int, int] = {}
    length: dict[int, int] = {}
    for index, line in enumerate(lines):
        if (
            len(line.text) <= 20
            and not line.text.startswith(("[", "("))
            and (match := PAGE_NUMBER.fullmatch(line.text))
        ):
            before = latest.get(int(match[1]) - 1, -LONGEST_TEXT_PAGE - 1)
            if SHORTEST_TEXT_PAGE <= index - before <= LONGEST_TEXT_PAGE:
                previous[index] = before
            length[index] = length[before] + 1 if index in previous else 1
            latest[int(match[1])] = index
    if max(length.values(), default=0) < 3:
        return []
    ends = [max(length, key=length.__getitem__)]
    while ends[-1] in previous:
        ends.append(previous[ends[-1]])
    return [list(range(start + 1, end + 1)) for start, end in pairwise([-1, *reversed(ends), len(lines) - 1])]


def _edges(lines: Sequence[Line]) -> Iterator[list[Edge]]:
    pages = [list(page) for _, page in groupby(range(len(lines)), lambda index: lines[index].page)]
    by_count = len(pages) == 1 and not lines[0].right
    for count, page in enumerate(_pages_of_plain_text(lines) if by_count else pages):
        page.sort(key=lambda index: lines[index].top)
        reach = EDGE_LINES if page and lines[page[0]].right else 3
        yield [
            Edge(index, lines[index], count if by_count else lines[index].page, at_top, depth, words)
            for at_top, outermost in ((True, page[:reach]), (False, page[: -reach - 1 : -1]))
            for depth, index in enumerate(outermost)
            for words in [NUMBER.sub("", lines[index].text).strip().lower()]
        ]


def _same_place(a: Line, b: Line) -> bool:
    return abs(a.top - b.top) <= SAME_HEIGHT and abs(a.size - b.size) <= 1


def _repeated(pages: Sequence[list[Edge]]) -> set[int]:
    """Lines that another page nearby prints at the same height, in nearly the same words."""
    found: set[int] = set()
    for count, page in enumerate(pages):
        later = [edge for other in pages[count + 1 : count + 1 + PAGE_REACH] for edge in other]
        for edge in page:
            if sum(map(str.isalpha, edge.words[:20])) < 3:
                continue
            top, length = edge.line.top, len(edge.words)
            for other in later:
                if (
                    -SAME_HEIGHT <= other.line.top - top <= SAME_HEIGHT
                    and -5 <= len(other.words) - length <= 5
                    and other.at_top == edge.at_top
                    and _same_place(edge.line, other.line)
                    and JaroWinkler.similarity(edge.words, other.words) > SAME_TEXT
                    and _same_numbers(edge, other)
                ):
                    found.update((edge.position, other.position))
                    break
    return found


def _same_numbers(edge: Edge, other: Edge) -> bool:
    """Only the page number may differ: references that differ in year and pages are not one running head."""
    own, others = (NUMBER.findall(each.line.text) for each in (edge, other))
    if len(own) != len(others):
        return abs(len(own) - len(others)) == 1 and (set(own) <= set(others) or set(others) <= set(own))
    return all(a == b or int(b[-5:]) - int(a[-5:]) == other.page - edge.page for a, b in zip(own, others, strict=True))


def _numbered(pages: Sequence[list[Edge]]) -> set[int]:
    """Lines with a number that keeps step with the pages."""
    by_offset: dict[int, list[tuple[Edge, bool]]] = defaultdict(list)
    for edge in (edge for page in pages for edge in page):
        if alone := PAGE_NUMBER.fullmatch(edge.line.text):
            by_offset[int(alone[1]) - edge.page].append((edge, True))
        elif edge.depth == 0 and edge.line.right:
            for match in OUTER_NUMBER.finditer(edge.line.text):
                by_offset[int(match[0]) - edge.page].append((edge, False))
    found = set()
    for group in by_offset.values():
        for place, (edge, is_alone) in enumerate(group):
            near = [other for other, _ in group[max(place - 4, 0) : place + 5] if 0 < abs(other.page - edge.page) <= 4]
            aligned = sum(_same_place(edge.line, other.line) for other in near)
            if aligned >= 2 or (is_alone and (aligned or (edge.depth == 0 and (near or len(pages) <= 2)))):
                found.add(edge.position)
    return found


def _outermost(page: list[Edge], found: set[int]) -> Iterator[Edge]:
    """Furniture has no line of the text between it and the edge of the page."""
    for _, side in groupby(page, lambda edge: edge.at_top):
        text_line = None
        for edge in side:
            if text_line and not (edge.line.right and abs(edge.line.top - text_line.top) <= SAME_HEIGHT):
                break
            if edge.position in found:
                yield edge
            else:
                text_line = text_line or edge.line


def _is_apart(edge: Edge, page: list[Edge]) -> bool:
    """Unlike the first and the last line of the text, which also keep to their rows."""
    line = edge.line
    distances = (abs(other.line.top - line.top) for other in page if other.line.size == line.size)
    return not any(SAME_HEIGHT < distance < 2.1 * line.size for distance in distances)


def find_furniture(lines: Sequence[Line]) -> set[int]:
    """The positions of the lines that belong to the page rather than to the text."""
    pages = list(_edges(lines))
    numbered = _numbered(pages)
    found = _repeated(pages) | numbered
    # A head that changes with the chapter or the paper still keeps to its row.
    rows = Counter(
        row for page in pages for row in {round(e.line.top) for e in _outermost(page, found) if e.line.right}
    )
    common = {row for row, count in rows.items() if count >= max(2, 0.4 * len(pages))}
    for page in pages[1:]:
        found.update(edge.position for edge in page if round(edge.line.top) in common and _is_apart(edge, page))
    return numbered | {edge.position for page in pages for edge in _outermost(page, found)}
