"""Finds the lines that can hold a header."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from extraction.lines import Line

MOST_LINES = 170
ENOUGH_LINES = 70
OVERFLOW_LINES = 25  # of an abstract that runs on to the next page
MOST_CHARACTERS = 6000  # of a line

_COVER = re.compile(
    r"ssoar\.info|your use of the jstor|see discussions, stats|to cite this version|this article was downloaded by"
    r"|terms & conditions of access and use|this is a repository copy|follow this and additional works"
    r"|общероссийский математический портал|использование общероссийского|elsevier has created a covid"
    r"|has been downloaded from|view the article online for updates|this copy is for your personal"
    r"|this article appeared in a journal published by|this is an electronic reprint|this version is available at"
    r"|citation for published version|posted at the zurich open|published in:$|articles you may be interested in"
)
_WORD = re.compile(r"[^\W\d_]{2}|\d{4}")


def pages(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Each page's lines, without those that are only ornaments or bits of formulas."""
    for _, page in groupby(lines, key=lambda line: line.page):
        if kept := list(islice((line for line in page if _WORD.search(line.text)), MOST_LINES)):
            yield kept


def is_cover_sheet(page: Sequence[Line]) -> bool:
    """Whether a repository or a publisher's site put this page before the document."""
    return len(page) < 70 and bool(_COVER.search(" ".join(line.text[:200] for line in page).lower()))


def _runs(page: Sequence[Line]) -> list[list[Line]]:
    runs: list[list[Line]] = []
    for line in page:
        if runs and -line.size < line.top - runs[-1][-1].top < 3 * max(line.size, runs[-1][-1].size):
            runs[-1].append(line)
        else:
            runs.append([line])
    return runs


def top_down(page: Sequence[Line]) -> list[Line]:
    """Moves each run of lines ahead of those printed below it: many files draw the title last."""
    if not any(line.bottom for line in page):
        return list(page)
    placed: list[tuple[float, float, list[Line]]] = []
    for run in _runs(page):
        left, right = min(line.left for line in run), max(line.right for line in run)
        below = (
            position
            for position, (other_left, other_right, other) in enumerate(placed)
            if other[0].top > run[-1].top and min(right, other_right) > max(left, other_left)
        )
        placed.insert(next(below, len(placed)), (left, right, run))
    return [line for _, _, run in placed for line in run]


def front(first_pages: Sequence[Sequence[Line]]) -> list[Line]:
    """The first page and as much of the next two as a header may spill on to."""
    lines = top_down(first_pages[0])
    wanted = min(max(len(lines) + OVERFLOW_LINES, ENOUGH_LINES), MOST_LINES)
    for page in first_pages[1:3]:
        lines += page[: wanted - len(lines)]
    return lines
