"""Labels lines in two rounds: a linear SVM for each field, then a small network that sees their verdicts in context."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from extraction.header.features import Features, Floats, block_means, line_features, shifted
from extraction.header.words import DATA
from extraction.lines import Line

FIELDS = ("title", "author", "affiliation", "abstract", "keywords")
LOGITS_PER_MARGIN = 4  # puts the network's scores on the scale of an SVM's, where 1 is a clear verdict


def _layer(inputs: Floats, weights: Floats) -> Floats:
    return inputs @ weights[:-1] + weights[-1]


def word_weights(features: Features) -> Floats:
    counts = np.diff(features.starts, append=len(features.buckets))
    return np.repeat(counts**-0.5, counts).astype(np.float32)


def context(scores: Floats, features: Features) -> Floats:
    """The first round's verdicts on a line, its neighbours, its block, and all that precedes and follows it."""
    blocks, votes = features.blocks, np.tanh(scores)
    near = [shifted(votes, by) for by in (-2, -1, 1, 2)]
    before = shifted(np.maximum.accumulate(votes + 1), 1)
    after = shifted(np.maximum.accumulate(votes[::-1] + 1)[::-1], -1)
    sizes = np.bincount(blocks)
    means = block_means(votes, blocks)
    by_block = means[np.cumsum(sizes) - sizes]
    around = [shifted(by_block, by)[blocks] for by in (-1, 1)]
    earlier_blocks = shifted(np.maximum.accumulate(by_block + 1), 1)[blocks]
    best = scores.argmax(axis=0)
    behind_best = np.maximum(scores - scores.max(axis=0), -2)
    like_best = features.styles[:, None] == features.styles[best]
    from_best = np.tanh((blocks[:, None] - blocks[best]) / 3, dtype=np.float32)
    return np.hstack([votes, *near, before, after, means, *around, earlier_blocks, behind_best, like_best, from_best])


@dataclass(slots=True)
class Labelled:
    """Lines with the model's verdicts: a score above zero means that the line holds the field."""

    lines: Sequence[Line]
    blocks: list[int]
    scores: dict[str, list[float]]

    def best_field(self, index: int) -> str | None:
        field = max(self.scores, key=lambda name: self.scores[name][index])
        return field if self.scores[field][index] > 0 else None


@dataclass(slots=True)
class LineModel:
    words: Floats
    first: Floats  # the last row of each layer's weights is its bias
    hidden: Floats
    output: Floats  # a column for each of FIELDS, then one for none of them

    def label(self, lines: Sequence[Line]) -> Labelled:
        features = line_features(lines)
        by_words = np.add.reduceat(self.words[features.buckets] * word_weights(features)[:, None], features.starts)
        verdicts = by_words + _layer(features.dense, self.first)
        seen = np.hstack([features.dense, context(verdicts, features)])
        logits = _layer(np.maximum(_layer(seen, self.hidden), 0), self.output)
        ranked = np.sort(logits)
        rival = np.where(logits == ranked[:, -1:], ranked[:, -2:-1], ranked[:, -1:])
        scores = ((logits - rival) / LOGITS_PER_MARGIN).T.tolist()
        return Labelled(lines, features.blocks.tolist(), dict(zip(FIELDS, scores, strict=False)))


def confidence(score: float) -> float:
    """The sum of two lines' scores on a scale from 0 to 1. It ranks headers; it is not a probability."""
    return max(round(0.5 + math.tanh(score) / 2, 2), 0.01)


@cache
def shipped(name: str) -> LineModel:
    with np.load(DATA / f"{name}.npz") as arrays:
        return LineModel(**{key: arrays[key].astype(np.float32) for key in arrays})
