"""What the positions of a list's lines say about where its entries start."""

import re
from collections.abc import Hashable, Sequence
from itertools import pairwise

import numpy as np

from extraction.bibliography.classifier import probability
from extraction.bibliography.tokens import Floats
from extraction.lines import Line

LEAST_INDENT = 3.0
ROUNDS = 4
WORD_SHAPES = [(re.compile(p), s) for p, s in ((r"[A-ZА-ЯЁÀ-Þ]+", "A"), (r"[^\W\dA]+", "a"), (r"\d+", "0"), (" ", ""))]


def same_column(above: Line, below: Line) -> bool:
    if above.page != below.page:
        return False
    return not below.right or (
        below.top > above.top - 2 and below.left < above.right + 30 and above.left < below.right + 30
    )


def directly_below(above: Line, below: Line, pitch: float) -> bool:
    if not below.right:
        return not below.after_blank
    return same_column(above, below) and below.bottom - above.bottom < 1.25 * pitch


def line_pitch(lines: Sequence[Line]) -> float:
    """The distance between two lines of one entry."""
    steps = sorted(b.bottom - a.bottom for a, b in pairwise(lines) if b.bottom - a.bottom > 0.7 * b.size)
    return steps[len(steps) // 4] if steps else 1.3 * lines[0].size


def _columns(lines: Sequence[Line]) -> list[list[Line]]:
    columns = [[lines[0]]]
    for above, below in pairwise(lines):
        if not same_column(above, below):
            columns.append([])
        columns[-1].append(below)
    return columns


def _indents(column: Sequence[Line]) -> list[bool | None]:
    margin = min(line.left for line in column)
    indented = [line.left - margin > LEAST_INDENT for line in column]
    return list(indented) if any(indented) else [None] * len(column)


def _short_lines(column: Sequence[Line]) -> list[bool]:
    """Lines with room left for the first word of the next."""
    ends = [line.right or line.left + 5 * len(line.text) for line in column]
    edge = sorted(ends)[len(ends) * 9 // 10]
    next_words = [len(line.text.partition(" ")[0]) for line in column[1:]] + [12]
    return [
        edge - end > (word + 3) * (0.55 * line.size or 6)
        for line, end, word in zip(column, ends, next_words, strict=True)
    ]


def _opening_shape(text: str) -> str:
    text = text[:30]
    for pattern, shape in WORD_SHAPES:
        text = pattern.sub(shape, text)
    return text[:4]


def _evidence(cue: Sequence[Hashable], starts: Floats) -> Floats:
    """How much likelier each line's value of a cue is at the start of an entry than inside one."""
    codes = {value: code for code, value in enumerate(dict.fromkeys(cue))}
    values = np.array([codes[value] for value in cue])
    known = np.array([value is not None for value in cue])
    at_start, inside = starts * known, (1 - starts) * known
    share = (at_start.sum() + 1) / (known.sum() + 2)
    # Each line is judged by the other lines alone.
    odds = (np.bincount(values, at_start)[values] - at_start + 0.5 * share) / (
        np.bincount(values, inside)[values] - inside + 0.5 * (1 - share)
    )
    return known * np.log(odds * (1 - share) / share)


def entry_starts(lines: Sequence[Line], by_text: Floats) -> list[int]:
    """Learns from the list itself what its indents, gaps and openings mean, beginning with the text's log-odds."""
    columns, pitch = _columns(lines), line_pitch(lines)
    short = [is_short for column in columns for is_short in _short_lines(column)]
    gaps = [not directly_below(a, b, pitch * 0.92) if same_column(a, b) else None for a, b in pairwise(lines)]
    cues: list[tuple[float, Sequence[Hashable]]] = [
        (2.0, [indent for column in columns for indent in _indents(column)]),
        (1.5, [None, *gaps]),
        (0.7, [None, *short[:-1]]),
        (0.6, [_opening_shape(line.text) for line in lines]),
    ]
    prior = np.clip(by_text, -5, 5)
    evidence = np.zeros((len(cues), len(lines)))
    for _ in range(ROUNDS):
        for row, (weight, cue) in enumerate(cues):
            evidence[row] = weight * _evidence(cue, probability(prior + evidence.sum(axis=0) - evidence[row]))
    far = [bool(b.right) and same_column(a, b) and b.top - a.top > 1.9 * pitch for a, b in pairwise(lines)]
    return [0, *(np.flatnonzero(((prior + evidence.sum(axis=0))[1:] > 0) | np.array(far, bool)) + 1).tolist()]
