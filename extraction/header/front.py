"""Finds the lines that can hold a header."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice

from extraction.lines import Line

Pages = Sequence[Sequence[Line]]

MOST_LINES = 170
ENOUGH_LINES = 70
LONGEST_LINE = 5000  # characters, where a line is a paragraph
OVERFLOW_LINES = 25  # of an abstract that runs on to the next page

_COVER = re.compile(
    r"ssoar\.info|your use of the jstor|see discussions, stats|to cite this version|this article was downloaded by"
    r"|terms & conditions of access and use|this is a repository copy|follow this and additional works"
    r"|общероссийский математический портал|использование общероссийского|elsevier has created a covid"
    r"|has been downloaded from|view the article online for updates|this copy is for your personal"
    r"|this article appeared in a journal published by|this is an electronic reprint|this version is available at"
    r"|citation for published version|posted at the zurich open|published in:$|articles you may be interested in"
)
_WORD = re.compile(r"[^\W\d_]{2}|\d{4}|(?:[^\W\d_] ){5}")


def has_words(line: Line) -> bool:
    return (line.text[:2].isalpha() and len(line.text) > 1) or bool(_WORD.search(line.text))


def pages(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Each page's lines, without those that are only ornaments or bits of formulas."""
    for _, page in groupby(lines, key=lambda line: line.page):
        if kept := list(islice(filter(has_words, page), MOST_LINES)):
            yield [
                line if len(line.text) < LONGEST_LINE else replace(line, text=line.text[:LONGEST_LINE]) for line in kept
            ]


def is_cover_sheet(page: Sequence[Line]) -> bool:
    """Whether a repository or a publisher's site put this page before the document."""
    return len(page) < 70 and bool(_COVER.search(" ".join(line.text[:200] for line in page).lower()))


@dataclass(slots=True)
class _Run:
    lines: list[Line]
    left: float
    right: float

    def overlaps(self, other: "_Run | Line") -> bool:
        return min(self.right, other.right) > max(self.left, other.left)


def _runs(page: Sequence[Line]) -> list[_Run]:
    runs: list[_Run] = []
    for line in page:
        run = runs[-1] if runs else None
        last = run.lines[-1] if run else line
        step = line.top - last.top
        if run and (abs(step) < line.size / 2 or (0 < step < 3 * max(line.size, last.size) and run.overlaps(line))):
            run.lines.append(line)
            run.left, run.right = min(run.left, line.left), max(run.right, line.right)
        else:
            runs.append(_Run([line], line.left, line.right))
    return runs


def top_down(page: Sequence[Line]) -> list[Line]:
    """Moves each run of lines ahead of those printed below it, since many files draw the title last.

    Side columns, which neither the largest type nor anything above or below it reaches into, go to the end.
    """
    if not any(line.bottom for line in page):
        return list(page)
    placed: list[_Run] = []
    for run in _runs(page):
        bottom = run.lines[-1].top
        below = (index for index, other in enumerate(placed) if other.lines[0].top > bottom and run.overlaps(other))
        placed.insert(next(below, len(placed)), run)
    largest = max(page, key=lambda line: (len(line.text) > 20, line.size))
    main = [run for run in placed if run.overlaps(largest) and (len(run.lines) > 2 or largest in run.lines)]
    beside = [not any(map(run.overlaps, main)) and run.lines[-1].top > largest.top for run in placed]
    ordered = [
        run for side in (False, True) for run, is_beside in zip(placed, beside, strict=True) if is_beside == side
    ]
    return [line for run in ordered for line in run.lines]


def front(first_pages: Pages) -> list[Line]:
    """The first page and as much of the next two as a header may spill on to."""
    lines = top_down(first_pages[0])
    wanted = min(max(len(lines) + OVERFLOW_LINES, ENOUGH_LINES), MOST_LINES)
    for page in first_pages[1:3]:
        lines += page[: wanted - len(lines)]
    return lines
