"""Lists that are set as one paragraph, to save space: "Литература. 1. … 2. …"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from extraction.bibliography.entries import DATED
from extraction.bibliography.headings import is_list_heading
from extraction.bibliography.numbering import read_marker
from extraction.lines import Line

FIRST_MARKER = re.compile(r"(?:([^\W\d][^\d\[.:]{6,50}[.:]) ?)?(?:1\.|\[1\])(?!\d)")
INNER_MARKER = re.compile(
    r"(?<![ .–-][ТTСCPNSЧ]\.)(?<![Vv]ol\.)(?<!ып\.)(?<![№,:–-])"  # not a volume, an issue or a page
    r" (?:(\d{1,3})\.|\[(\d{1,3})\])(?= ?[A-ZА-Я]|$)"
)
REACH = 12  # lines from one marker to the next


def _opening_number(line: Line) -> int | None:
    return marker.number if (marker := read_marker(line.text)) else None


def _follow(lines: Sequence[Line], first: int, cuts: dict[int, list[int]]) -> None:
    """Counts on from entry 1, noting each number that stands inside a line and opens none nearby."""
    number, latest, entry = 1, first, ""
    for index in range(first, len(lines)):
        text, start = lines[index].text, 0
        if index > latest + REACH or (index > first and is_list_heading(text)):
            return
        if _opening_number(lines[index]) == number + 1:
            number, latest, entry = number + 1, index, ""
        for inner in INNER_MARKER.finditer(text):
            if (
                int(inner[1] or inner[2]) == number + 1
                and DATED.search(entry + text[start : inner.start()])
                and number + 1 not in map(_opening_number, lines[index + 1 : index + REACH])
            ):
                number, latest, entry, start = number + 1, index, "", inner.start()
                cuts.setdefault(index, []).append(start)
        entry += text[start:] + " "


def unfold(lines: Sequence[Line]) -> Sequence[Line]:
    """The same lines, broken so that each heading and each entry of such a list starts its own."""
    cuts: dict[int, list[int]] = {}
    for index, line in enumerate(lines):
        if "1" in line.text[:55] and (match := FIRST_MARKER.match(line.text)):
            if match[1] and is_list_heading(match[1]):
                cuts[index] = [match.end(1)]
                _follow(lines, index, cuts)
            elif not match[1] and index and is_list_heading(lines[index - 1].text):
                _follow(lines, index, cuts)
    if not cuts:
        return lines
    unfolded = []
    for index, line in enumerate(lines):
        ends = [0, *cuts.get(index, ()), len(line.text)]
        parts = (line.text[start:end].strip() for start, end in pairwise(ends))
        unfolded += [replace(line, text=part, superscripts=()) for part in parts] if index in cuts else [line]
    return unfolded
