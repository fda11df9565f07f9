"""Which lines belong to a bibliography, and which of them open an entry, judged by text alone.

Two linear models score each line by itself. A small neural network then weighs those scores with the neighbours'
and with the headings above.
"""

import textwrap
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from extraction.bibliography.headings import is_list_heading, is_other_heading
from extraction.bibliography.tokens import (
    Floats,
    Integers,
    Tokens,
    content_features,
    edge_features,
    has_year,
    tokenize,
    typical_length,
)
from extraction.cleaning.paragraphs import LONGEST_WRAPPED_LINE

MODEL_PATH = Path(__file__).with_name("lines.npz")
WRAP_WIDTH = 90
SWITCH_COST = 3.0

Flags = NDArray[np.bool_]
Model = Mapping[str, Floats]


class Verdicts(NamedTuple):
    """One value a line. Scores are log-odds."""

    listed: Flags
    in_list: Floats
    citation_like: Floats
    opens_entry: Floats
    list_heading: Flags
    other_heading: Flags


@cache
def shipped_model() -> Model:
    with np.load(MODEL_PATH) as arrays:
        return {name: arrays[name].astype(np.float32) for name in arrays}


def probability(log_odds: Floats) -> Floats:
    return 1 / (1 + np.exp(-np.clip(log_odds, -30, 30)))


def wrap_paragraphs(texts: Sequence[str]) -> tuple[list[str], Integers]:
    """Rows no longer than a printed line, and the index of each text's first row."""
    rows: list[str] = []
    firsts = []
    for text in texts:
        firsts.append(len(rows))
        rows += [text] if len(text) <= LONGEST_WRAPPED_LINE else textwrap.wrap(text, WRAP_WIDTH) or [""]
    return rows, np.array(firsts)


def content_scale(tokens: Tokens) -> Floats:
    return 1 / np.sqrt(np.diff(tokens.breaks))


def content_scores(tokens: Tokens, model: Model) -> Floats:
    weights = sum(model["content"].take(feature) for feature in content_features(tokens))
    return np.add.reduceat(np.asarray(weights)[1:], tokens.breaks[:-1]) * content_scale(tokens) + model["content_bias"]


def edge_scores(tokens: Tokens, model: Model) -> Floats:
    return model["edges"].take(edge_features(tokens)).sum(axis=1) + model["edges_bias"]


def _last_index(flags: Flags) -> Integers:
    return np.maximum.accumulate(np.where(flags, np.arange(len(flags)), -1))


def _neighbours(values: Floats, steps: Sequence[int], outside: float) -> list[Floats]:
    margin = np.full(4, outside)
    padded = np.concatenate((margin, values, margin))
    return [padded[4 + step : 4 + step + len(values)] for step in steps]


def context_features(tokens: Tokens, content: Floats, edges: Floats, opening: Flags, closing: Flags) -> Floats:
    count = len(content)
    index = np.arange(count)
    likely = probability(content)
    dated = has_year(tokens)
    columns = [
        *_neighbours(np.clip(content, -8, 8) / 4, range(-4, 5), -1),
        *_neighbours(np.clip(edges, -8, 8) / 4, range(-2, 3), 0),
        *_neighbours(np.minimum(tokens.lengths / typical_length(tokens.lengths), 2), range(-2, 2), 0),
        *_neighbours(1.0 * (tokens.shapes.take(tokens.breaks[1:] - 1) == 1), (-1, 0), 0),
        *_neighbours(1.0 * opening, range(-2, 3), 0),
        *_neighbours(1.0 * closing, range(-2, 2), 0),
    ]
    sums = np.concatenate(([0], np.cumsum(likely)))
    for totals, widths in ((sums, (3, 7, 15, 40)), (np.concatenate(([0], np.cumsum(dated))), (3, 10))):
        for width in widths:
            columns.append((totals[:-1] - totals.take(index - width, mode="clip")) / width)
            columns.append((totals.take(index + width + 1, mode="clip") - totals[1:]) / width)
    opened, closed = _last_index(opening), _last_index(closing)
    inside = opened > closed
    columns += [
        (opened >= 0) * (sums[1:] - sums.take(opened + 1)) / np.maximum(index - opened, 1),
        (opened >= 0) * np.exp((opened - index) / 8),
        (closed > opened) * np.exp((closed - index) / 6),
        1.0 * inside,
        1.0 * (opened >= 0),
        1.0 * ((opened < 0) & opening.any()),
    ]
    return np.stack(columns, axis=1, dtype=np.float32)


def find_headings(rows: Sequence[str]) -> tuple[Flags, Flags]:
    return np.array([is_list_heading(row) for row in rows]), np.array([is_other_heading(row) for row in rows])


def _best_runs(log_odds: Floats) -> Flags:
    """The likeliest labelling when each change of label has a cost (Viterbi, for two states)."""
    leads = []
    lead = -SWITCH_COST / 2
    for value in log_odds.tolist():
        lead = value + (SWITCH_COST if lead > SWITCH_COST else -SWITCH_COST if lead < -SWITCH_COST else lead)
        leads.append(lead)
    backwards = np.array(leads[::-1])
    decided = np.abs(backwards) > SWITCH_COST
    decided[0] = True
    return (backwards.take(_last_index(decided)) > 0)[::-1]


def classify(texts: Sequence[str], model: Model | None = None) -> Verdicts:
    model = model or shipped_model()
    rows, firsts = wrap_paragraphs(texts)
    tokens = tokenize(rows)
    content, edges = content_scores(tokens, model), edge_scores(tokens, model)
    opening, closing = find_headings(rows)
    hidden = context_features(tokens, content, edges, opening, closing) @ model["hidden"] + model["hidden_bias"]
    in_list = np.clip(np.maximum(hidden, 0) @ model["output"] + model["output_bias"], -8, 8)
    sizes = np.diff(firsts, append=len(rows))
    totals = np.add.reduceat(in_list, firsts)
    return Verdicts(
        listed=_best_runs(totals) & ~opening[firsts],
        in_list=totals / sizes,
        citation_like=np.add.reduceat(content, firsts) / sizes,
        opens_entry=edges[firsts],
        list_heading=opening[firsts],
        other_heading=closing[firsts],
    )
