"""Marks the fields of tokenised references."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from extraction.references.crf import Crf
from extraction.references.features import feature_slots
from extraction.references.lexicon import Lexicon
from extraction.references.tokens import Parts

FIRST = "^"  # a label's prefix on the first word of a field
OTHER = "other"


class Span(NamedTuple):
    """Words `start` to `end` (exclusive) and the probability of the least certain of them."""

    field: str
    start: int
    end: int
    probability: float


class Tagger:
    def __init__(self, crf: Crf, lexicon: Lexicon) -> None:
        self.crf = crf
        self.lexicon = lexicon
        fields = [label.removeprefix(FIRST) for label in crf.labels]
        self.fields = sorted(set(fields))
        self._field_of_label = np.equal.outer(fields, self.fields).astype(np.float32)

    def posteriors(self, references: Sequence[Parts]) -> np.ndarray:
        """Each word's probability of each of `fields`. Every reference must have a word."""
        lengths = np.array([len(parts) // 2 for parts in references])
        return self.crf.posteriors(feature_slots(references, self.lexicon), lengths) @ self._field_of_label

    def tag(self, references: Sequence[Parts]) -> list[list[Span]]:
        spans: list[list[Span]] = [[] for _ in references]
        worded = [number for number, parts in enumerate(references) if len(parts) > 1]
        if not worded:
            return spans
        batch = [references[number] for number in worded]
        lengths = np.array([len(parts) // 2 for parts in batch])
        posteriors = self.posteriors(batch)
        best = posteriors.argmax(axis=1)
        owner = np.repeat(worded, lengths)
        position = np.arange(len(best)) - np.repeat(np.cumsum(lengths) - lengths, lengths)
        starts = np.flatnonzero((np.diff(best, prepend=-1) != 0) | (position == 0))
        least = np.minimum.reduceat(posteriors[np.arange(len(best)), best], starts)
        sizes = np.diff(starts, append=len(best))
        columns = (owner[starts], best[starts], position[starts], sizes, least)
        for number, field, start, size, probability in zip(*(column.tolist() for column in columns), strict=True):
            spans[number].append(Span(self.fields[field], start, start + size, probability))
        return spans
