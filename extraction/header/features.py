"""Lines as numbers: their words, their type and place on the page, and the block that they are set in."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from extraction.header.words import TRAITS, describe
from extraction.lines import Line

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]

WORDS_READ = 40  # of a line that is a whole paragraph
_OPENERS = [TRAITS.index(trait) for trait in ("abstract", "keywords", "opening", "code", "section", "role", "thesis")]


@dataclass(slots=True)
class Features:
    dense: Floats  # a row for each line
    buckets: Integers  # the stem of each word
    starts: Integers  # where each line's words begin among `buckets`
    blocks: Integers  # each line's block: a run of lines in one type, with no gap between them
    styles: Integers  # equal for lines in the same type


def shifted(values: NDArray, by: int) -> NDArray:
    """Each row replaced by the one `by` rows before it; zeros past either end."""
    result = np.zeros_like(values)
    if by > 0:
        result[by:] = values[:-by]
    else:
        result[:by] = values[-by:]
    return result


def block_means(values: Floats, blocks: Integers) -> Floats:
    sizes = np.bincount(blocks)
    return (np.add.reduceat(values, np.cumsum(sizes) - sizes) / sizes[:, None]).astype(np.float32)[blocks]


def _steps(values: NDArray, *edges: float) -> NDArray:
    """A number as thresholds passed, so that a linear model can bend."""
    return values[:, None] > np.array(edges)


def _lines_since(flags: NDArray) -> NDArray:
    """For each column, how many lines ago it was last set; very many if never."""
    numbers = np.arange(len(flags))[:, None]
    return numbers - np.maximum.accumulate(np.where(flags, numbers, -1000))


def _layout(lines: Sequence[Line], lengths: NDArray, wordy: NDArray) -> tuple[list[NDArray], NDArray]:
    """Columns on type and position, and which lines are set apart from the line before."""
    rows = [(x.page, x.left, x.right, x.top, x.bottom, x.size, x.bold, x.italic) for x in lines]
    page, left, right, top, bottom, size, bold, italic = np.array(rows, dtype=np.float32).T
    placed, sized = right > left, size > 0
    by_size = np.argsort(size)
    usual = max(size[by_size][np.searchsorted(np.cumsum(lengths[by_size]), lengths.sum() / 2)], 1)
    on_first_page = page == page[0]
    largest = max((size * wordy * on_first_page).max(), usual)
    em = np.maximum(size, 4)
    width = max(right.max() - left.min(), 1)
    new_page = page != shifted(page, 1)
    step = (top - shifted(top, 1)) / em * placed
    leading = np.median(step[step > 0.8]) if (step > 0.8).any() else 1.2
    new_size = abs(size - shifted(size, 1)) > 0.06 * em
    new_weight = bold != shifted(bold, 1)
    new_font = np.array([True, *(a.font != b.font for a, b in pairwise(lines))])
    jump = (step < -1) | new_page
    apart = jump | new_size | (step > max(1.3 * leading, 1.75))
    changes = np.column_stack(
        [
            *(apart, jump, new_size, new_weight, new_font, italic != shifted(italic, 1)),
            size > shifted(size, 1) + 0.06 * em,
            _steps(step / leading, 0.5, 1.2, 1.7, 3),
            placed & (abs(left - shifted(left, 1)) < 2),
            placed & (abs(right - shifted(right, 1)) < 2),
            placed & (abs(left + right - shifted(left + right, 1)) < 4),
        ]
    )
    is_largest = sized & wordy & (size > 0.97 * largest) & (largest > 1.08 * usual)
    below_largest = (top - top[is_largest.argmax()]) * on_first_page * is_largest.any()
    columns = [
        *(placed, sized, bold, italic, is_largest, on_first_page, changes, shifted(changes, -1)),
        _steps(size / usual, 0.8, 0.95, 1.05, 1.2, 1.45, 1.9),
        _steps(size / largest, 0.55, 0.75, 0.9),
        _steps((right - left) / width, 0.15, 0.35, 0.55, 0.85),
        _steps((left - left.min()) / width * placed, 0.03, 0.2, 0.45),
        placed & (abs(left + right - left.min() - right.max()) < 0.04 * width),
        _steps(top / max(bottom.max(), 1), 0.1, 0.2, 0.35, 0.5, 0.7, 0.88),
        _steps(below_largest, 1, 60, 130, 300),
        below_largest < -1,
        _lines_since(is_largest[:, None]) < np.array([2, 3, 5, 9]),
    ]
    # Within running text a line counts as bold if a run-in heading reaches its middle.
    running = placed & (abs(left - shifted(left, 1)) < 2) & (size <= 1.05 * usual)
    return columns, apart | (new_weight & ~running)


def _words(line: Line) -> list[str]:
    words = (line.without_superscripts("* ") if line.superscripts else line.text).split()
    if len(words) > 4 and len(line.text) < 2.7 * len(words) and all(map(str.isalpha, words[:5])):
        return ["".join(words)]  # "A B S T R A C T"
    return words or ["*"]


def line_features(lines: Sequence[Line]) -> Features:
    """Features of lines that are not blank."""
    words = [_words(line) for line in lines]
    full_counts = np.array([len(line) for line in words])
    words = [line if len(line) <= WORDS_READ else [*line[: WORDS_READ - 1], line[-1]] for line in words]
    counts = np.minimum(full_counts, WORDS_READ)
    starts = np.cumsum(counts) - counts
    codes = np.fromiter(map(describe, chain.from_iterable(words)), dtype="<i8")
    traits = np.unpackbits(codes.view(np.uint8).reshape(-1, 8), axis=1, count=len(TRAITS), bitorder="little")
    totals = np.add.reduceat(traits, starts)
    shares = totals / counts[:, None].astype(np.float32)
    first, last = traits[starts], traits[starts + counts - 1]
    lengths = np.array([len(line.text) for line in lines])
    wordy = (counts - totals[:, TRAITS.index("number")] > 1) & (lengths > 8)

    layout, apart = _layout(lines, lengths, wordy)
    capitals = np.array([len(line.text) > 5 and line.text[:60].isupper() for line in lines])
    apart |= (capitals != shifted(capitals, 1)) & (lengths > 12) & (shifted(lengths, 1) > 12)
    if not any(line.right for line in lines):
        full = (lengths > 0.7 * np.median(lengths)) & (lengths < 160)
        apart |= ~shifted(full, 1) | np.array([line.after_blank for line in lines])
    openers = first[:, _OPENERS] > 0
    openers[:, 2] = (totals[:, _OPENERS[2]] > 0) & (counts < 4)  # the heading "1. Introduction", not the word
    apart |= openers[:, :4].any(axis=1) & (first[:, TRAITS.index("lower")] == 0)
    apart[0] = True
    blocks = np.cumsum(apart) - 1
    since = _lines_since(openers & (first[:, [TRAITS.index("lower")]] == 0))
    styles = np.array([round(2 * line.size) * 4 + 2 * line.bold + line.italic for line in lines])
    # The text that an "Abstract" heading opens, and the lines set like it.
    opened = np.minimum(np.arange(len(lines)) - since[:, 0] + 1, len(lines) - 1).clip(0)
    columns = [
        (since[:, 0] < 500) & (styles == styles[opened]),
        (since[:, 0] < 500) & (blocks == blocks[opened]),
        *(shares, totals > 0, first, last[:, :11], shifted(last[:, :11], 1), shifted(first[:, :7], -1), *layout),
        block_means(shares, blocks),
        *(since < limit for limit in (2, 5, 500)),
        since[:, 0] < since[:, 1:3].min(axis=1),
        np.broadcast_to(since[-1] < 500, since.shape),
        _steps(full_counts, 1, 2, 3, 5, 8, 13, 22, 45),
        _steps(lengths / np.median(lengths), 0.4, 0.8, 1.25),
        _steps(np.arange(len(lines)), 0, 1, 3, 6, 10, 16, 30, 55),
        _steps(np.bincount(blocks)[blocks], 1, 2, 4, 8, 20),
        _steps(np.bincount(blocks, full_counts)[blocks], 4, 12, 30, 70, 350),
        _steps(np.cumsum(full_counts) - full_counts, 30, 100, 250, 500),
        *(apart, shifted(apart, -1), capitals, shifted(capitals, 1), shifted(capitals, -1)),
    ]
    return Features(np.column_stack(columns).astype(np.float32), codes >> len(TRAITS), starts, blocks, styles)
