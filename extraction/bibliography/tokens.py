"""Features of all lines of a document at once, as arrays: no Python code runs for a single word."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Floats = NDArray[Any]  # single precision in the models, double elsewhere

HASH_BITS = 17
SPACE, LETTER, DIGIT, MARK = range(4)
MARKS = ["\n", ".", ",", ":", ";", "(", ")", "[", "]", "-‐‑–—−", "/", "\"'«»“”„‘’", "&", "№", "?!", "%=<>±+"]
OTHER_MARK = len(MARKS)
NUMBER, YEAR, LOWER_CASE, CAPITALISED, UPPER_CASE = 17, 22, 23, 26, 29
SHAPES = 33
LAST_CODE = 0x2200


def _character_tables() -> tuple[NDArray[np.int8], Integers, Integers]:
    characters = np.arange(LAST_CODE + 1, dtype=np.uint32).view("U1")
    kinds = np.full(LAST_CODE + 1, MARK, np.int8)
    kinds[np.strings.isalpha(characters)] = LETTER
    kinds[ord("0") : ord("9") + 1] = DIGIT
    kinds[ord(" ")] = SPACE
    marks = np.full(LAST_CODE + 1, OTHER_MARK)
    for shape, members in enumerate(MARKS):
        marks[[min(ord(member), LAST_CODE) for member in members]] = shape
    marks[LAST_CODE] = OTHER_MARK
    lowered = np.arange(LAST_CODE + 1)
    for code in np.flatnonzero(np.strings.isupper(characters)).tolist():
        lowered[code] = ord(chr(code).lower()[0])
    return kinds, marks, lowered


KINDS, MARK_SHAPES, LOWERED = _character_tables()


class Tokens(NamedTuple):
    """Words, numbers and marks. A line break is a token, and one stands before the first line."""

    shapes: Integers
    words: Integers
    breaks: Integers  # line i lies between breaks[i] and breaks[i + 1]
    lengths: Integers  # of the lines, in characters


def tokenize(texts: Sequence[str]) -> Tokens:
    joined = "\n" + "\n".join(texts) + "\n"
    codes = np.minimum(np.frombuffer(joined.encode("utf-32-le", "replace"), np.uint32), LAST_CODE)
    kinds = KINDS.take(codes)
    edges = np.flatnonzero(np.concatenate(([True], (kinds[1:] != kinds[:-1]) | (kinds[1:] == MARK), [True])))
    visible = np.flatnonzero(kinds.take(edges[:-1]))
    starts, lasts = edges.take(visible), edges.take(visible + 1) - 1
    kind, size = kinds.take(starts), lasts - starts + 1
    first, second, third, last = (
        codes.take(at) for at in (starts, np.minimum(starts + 1, lasts), np.minimum(starts + 2, lasts), lasts)
    )
    small_first, small_last = LOWERED.take(first), LOWERED.take(last)

    size_class = (size > 1).astype(np.int64) + (size > 4)
    lettered = np.where(
        first == small_first,
        LOWER_CASE + size_class,
        np.where(last == small_last, CAPITALISED + size_class, UPPER_CASE + np.minimum(size, 4) - 1),
    )
    century = (first - ord("0")) * 10 + second - ord("0")
    numeric = np.where((size == 4) & (century >= 18) & (century <= 20), YEAR, NUMBER + np.minimum(size, 5) - 1)
    shapes = np.where(kind == LETTER, lettered, np.where(kind == DIGIT, numeric, MARK_SHAPES.take(first)))

    spelling = ((small_first * 8191 + LOWERED.take(second)) * 8191 + LOWERED.take(third)) * 8191 + small_last
    words = np.where(kind == LETTER, spelling * 16 + np.minimum(size, 15), shapes)
    breaks = np.flatnonzero(shapes == 0)
    return Tokens(shapes, words, breaks, np.diff(starts.take(breaks)) - 1)


def _hashed(values: Integers, template: int) -> Integers:
    mixed = (values * 64 + template).view(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    return (mixed >> np.uint64(64 - HASH_BITS)).view(np.int64)


def content_features(tokens: Tokens) -> list[Integers]:
    """For each token: its word, and the runs of shapes that it ends. Shapes are the same in any alphabet."""
    shapes = tokens.shapes
    pairs = np.roll(shapes, 1) * SHAPES + shapes
    triples = np.roll(pairs, 1) * SHAPES + shapes
    quadruples = np.roll(triples, 1) * SHAPES + shapes
    return [_hashed(values, template) for template, values in enumerate((tokens.words, pairs, triples, quadruples))]


def typical_length(lengths: Integers) -> float:
    """The length of a full line."""
    return max(float(np.sort(lengths)[len(lengths) * 3 // 4]), 1.0)


def has_year(tokens: Tokens) -> NDArray[np.bool_]:
    return np.diff(np.cumsum(tokens.shapes == YEAR).take(tokens.breaks)) > 0


def edge_features(tokens: Tokens) -> Integers:
    """For each line, a row: how it begins and how the line before it ends."""
    opening = tokens.breaks[:-1]
    heads = [np.minimum(opening + step, tokens.breaks[1:]) for step in range(1, 8)]
    tails = [np.maximum(opening - step, np.roll(opening, 1) * (opening > 0)) for step in range(1, 6)]
    columns = []
    runs = []
    for places in (heads, tails):
        run = np.zeros_like(opening)
        for at in places:
            shapes = tokens.shapes.take(at)
            run = run * SHAPES + shapes
            runs.append(run)
            columns += [run, shapes]
        columns += [tokens.words.take(at) for at in places[:3]]
    head, tail = runs[: len(heads)], runs[len(heads) :]
    columns += [head[a] * SHAPES**3 + tail[b] for a, b in ((0, 0), (1, 1), (2, 0), (0, 2), (3, 1))]

    fill = np.minimum(tokens.lengths * 8 / typical_length(tokens.lengths), 8).astype(np.int64)
    dated = has_year(tokens)
    columns += [fill, np.roll(fill, 1) * SHAPES + tail[0], np.roll(dated, 1) * 2 + dated.astype(np.int64)]
    return _hashed(np.stack(columns, axis=1) * 64 + np.arange(len(columns)), 0)
