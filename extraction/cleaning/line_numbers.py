"""The numbers in the margin of a manuscript."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from extraction.lines import Line

PLACES = [re.compile(r"^(\d{1,5})(?: |$)"), re.compile(r"(?:^| )(\d{1,5})$")]
SAMPLE = 200
NUMBERED_SHARE = 0.4  # half of the lines, if the numbers are lines of their own
DIGIT_WIDTH = 0.5  # in sizes


def _counting(lines: Sequence[Line], place: re.Pattern[str]) -> dict[int, re.Match[str]]:
    """The lines whose number, at this place, follows the one before or precedes the one after."""
    found = [(index, match) for index, line in enumerate(lines) if (match := place.search(line.text))]
    steps = [(a, b) for a, b in pairwise(found) if 0 < int(b[1][1]) - int(a[1][1]) <= 2]
    return dict(each for step in steps for each in step)


def _without(line: Line, number: re.Match[str]) -> Line:
    text = line.text[: number.start()] + line.text[number.end() :]
    shift = number.end() if number.start() == 0 else 0
    marks = tuple((a - shift, b - shift) for a, b in line.superscripts if shift <= a and b - shift <= len(text))
    # The text starts at an unknown place after the number, so the same for every line is assumed.
    left = line.left + DIGIT_WIDTH * line.size * len(number[1]) if shift else line.left
    return replace(line, text=text, superscripts=marks, left=left)


def without_line_numbers(lines: Sequence[Line]) -> Sequence[Line]:
    sample = lines[len(lines) // 4 :][:SAMPLE]
    for place in PLACES if len(sample) >= SAMPLE // 4 else ():
        outer = sum(line.text[0].isdigit() or line.text[-1].isdigit() for line in sample)
        if outer < NUMBERED_SHARE * len(sample):
            break
        numbers = _counting(lines, place)
        # The entries of a long numbered list start with capitals; lines of prose mostly do not.
        prose = sum(line.text.lstrip("0123456789 ")[:1].islower() for line in sample)
        if len(numbers) > NUMBERED_SHARE * len(lines) and prose > 0.1 * len(sample):
            bare = (_without(line, numbers[index]) if index in numbers else line for index, line in enumerate(lines))
            return [line for line in bare if line.text] or lines
    return lines
