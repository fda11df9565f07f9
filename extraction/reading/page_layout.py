"""From the fragments that a page stores to the lines that a reader sees, in the order in which they are read."""

import re
from collections.abc import Sequence
from statistics import median

from extraction.lines import Line
from extraction.reading.characters import LOWER, RAISE

LIST_MARKER = re.compile(r"\[\d{1,4}\]|\(\d{1,3}\)|\d{1,4}[.)]")
LEAST_COLUMN_LINES = 4
MOST_MARKERS = 200  # on a page


def _raised(text: str) -> str:
    return text if len(text) > 20 else RAISE + text.replace(RAISE, "").replace(LOWER, "") + LOWER


def _append(line: Line, fragment: Line) -> None:
    size = max(line.size, fragment.size)
    space = " " if fragment.left - line.right > 0.15 * size else ""
    if fragment.size < 0.9 * size and fragment.bottom < line.bottom - 0.2 * size:
        fragment.text = _raised(fragment.text)
    elif line.size < 0.9 * size and line.bottom < fragment.bottom - 0.2 * size:
        line.text = _raised(line.text)
    if fragment.size > line.size and 3 * len(fragment.text) > len(line.text):
        line.top, line.bottom, line.size = fragment.top, fragment.bottom, fragment.size
        line.font, line.bold, line.italic = fragment.font, fragment.bold, fragment.italic
    line.text += space + fragment.text
    line.right = fragment.right


def _joined(fragments: Sequence[Line]) -> list[Line]:
    """PDFium also breaks a line where its baseline shifts, at superscripts and subscripts."""
    lines = list(fragments[:1])
    for fragment in fragments[1:]:
        line = lines[-1]
        size = line.size if line.size > fragment.size else fragment.size
        if -size < fragment.left - line.right < 1.5 * size and abs(line.bottom - fragment.bottom) < 0.7 * size:
            _append(line, fragment)
        else:
            lines.append(fragment)
    return lines


def _with_markers_attached(lines: list[Line]) -> list[Line]:
    """The numbers of a list may be stored apart from its entries."""
    markers = [line for line in lines if len(line.text) <= 6 and LIST_MARKER.fullmatch(line.text)]
    attached = set()
    for marker in markers[:MOST_MARKERS]:
        for line in lines:
            if abs(line.bottom - marker.bottom) < 2 and 0 <= line.left - marker.right < 4 * line.size:
                if len(line.text) > 15 and not (marker.text[0] == "(" and len(markers) < 3):
                    line.text, line.left = f"{marker.text} {line.text}", marker.left
                    attached.add(id(marker))
                break
    return [line for line in lines if id(line) not in attached] if attached else lines


def _stands_left_of(block: Sequence[Line], other: Sequence[Line]) -> bool:
    """Whether the two are columns of the same width and type, side by side."""
    if min(len(block), len(other)) < LEAST_COLUMN_LINES:
        return False
    (left, right), (other_left, other_right) = (
        (min(line.left for line in each), max(line.right for line in each)) for each in (block, other)
    )
    return (
        right < other_left
        and abs((right - left) / max(other_right - other_left, 1) - 1) < 0.1
        and block[0].top < other[-1].top
        and other[0].top < block[-1].top
        and block[-1].size == other[0].size
    )


def _in_column_order(lines: list[Line]) -> list[Line]:
    blocks: list[list[Line]] = []
    for line in lines:
        if not blocks or line.top < blocks[-1][-1].top - 3 * line.size or line.right < blocks[-1][-1].left - 50:
            blocks.append([])
        blocks[-1].append(line)
    for at in range(1, len(blocks)):
        if _stands_left_of(blocks[at], blocks[at - 1]):
            blocks[at - 1], blocks[at] = blocks[at], blocks[at - 1]
    return [line for block in blocks for line in block]


def even_sizes(lines: Sequence[Line]) -> None:
    """Sizes that were estimated from shapes vary from line to line: those near the usual one are taken to be it."""
    usual = round(median([line.size for line in lines if len(line.text) > 20] or [0]), 1)
    for line in lines:
        if usual and (abs(line.size - usual) < 0.2 * usual or len(line.text) < 5):
            line.size = usual


def arrange(fragments: Sequence[Line]) -> list[Line]:
    return _in_column_order(_with_markers_attached(_joined(fragments)))
