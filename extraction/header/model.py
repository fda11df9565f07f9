"""A linear SVM for each field, applied twice: the second round also sees the first's verdicts on nearby lines."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from extraction.header.features import Features, Floats, Integers, block_means, line_features, shifted
from extraction.header.words import DATA
from extraction.lines import Line

FIELDS = ("title", "author", "affiliation", "abstract", "keywords")


def word_weights(features: Features) -> Floats:
    counts = np.diff(features.starts, append=len(features.buckets))
    return np.repeat(counts**-0.5, counts).astype(np.float32)


def context(scores: Floats, blocks: Integers) -> Floats:
    """The first round's verdicts on a line, its neighbours, its block, and all that precedes and follows it."""
    votes = np.tanh(scores)
    near = [shifted(votes, by) for by in (-2, -1, 1, 2)]
    before = shifted(np.maximum.accumulate(votes + 1), 1)
    after = shifted(np.maximum.accumulate(votes[::-1] + 1)[::-1], -1)
    sizes = np.bincount(blocks)
    means = block_means(votes, blocks)
    by_block = means[np.cumsum(sizes) - sizes]
    around = [shifted(by_block, by)[blocks] for by in (-1, 1)]
    earlier_blocks = shifted(np.maximum.accumulate(by_block + 1), 1)[blocks]
    behind_best = np.maximum(scores - scores.max(axis=0), -2)
    return np.hstack([votes, *near, before, after, means, *around, earlier_blocks, behind_best])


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
    first: Floats  # the last row of each round's weights is its bias
    second: Floats

    def first_round(self, features: Features) -> Floats:
        by_words = np.add.reduceat(self.words[features.buckets] * word_weights(features)[:, None], features.starts)
        return by_words + features.dense @ self.first[:-1] + self.first[-1]

    def label(self, lines: Sequence[Line]) -> Labelled:
        features = line_features(lines)
        seen = np.hstack([features.dense, context(self.first_round(features), features.blocks)])
        scores = seen @ self.second[:-1] + self.second[-1]
        return Labelled(lines, features.blocks.tolist(), dict(zip(FIELDS, scores.T.tolist(), strict=True)))


@cache
def shipped(name: str) -> LineModel:
    with np.load(DATA / f"{name}.npz") as arrays:
        return LineModel(**{key: arrays[key].astype(np.float32) for key in arrays})
