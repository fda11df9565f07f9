"""Scores pairs of mentions, each distinct pair of records once."""

from collections.abc import Iterable, Sequence
from math import exp

import numpy as np

from linking.batch import Pair
from linking.distinctions import distinction, only_identifier
from linking.features import pair_features
from linking.memo import Memo
from linking.model import PairModel
from linking.plan import Mention
from linking.profile import Profile

DISTINCT = -100.0  # the log-odds of two mentions that a rule tells apart
IDENTIFIED = 4.0  # of a bare identifier and a record that has it
SAME_LIST = -2.0  # a paper seldom lists one work twice, and never cites itself
_CHUNK = 256


def probability(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


class Scores:
    """Log-odds that two mentions, given by their places in `mentions`, are one work."""

    def __init__(
        self, mentions: Sequence[Mention], profiles: Sequence[list[Profile]], model: PairModel, memo: Memo | None = None
    ) -> None:
        self.mentions = mentions
        self.profiles = profiles
        self.model = model
        self.known = (memo or Memo()).log_odds

    def of(self, pairs: Sequence[Pair]) -> list[float]:
        forms = [[(a, b) for a in self.profiles[i] for b in self.profiles[j]] for i, j in pairs]
        self._learn(form for listed in forms for form in listed)
        known = self.known
        return [
            max([known[form] for form in listed]) + self._context(*pair)
            for pair, listed in zip(pairs, forms, strict=True)
        ]

    def best_forms(self, i: int, j: int) -> tuple[Profile, Profile]:
        forms = [(a, b) for a in self.profiles[i] for b in self.profiles[j]]
        self._learn(forms)
        return max(forms, key=self.known.__getitem__)

    def _learn(self, forms: Iterable[tuple[Profile, Profile]]) -> None:
        fresh = []
        for a, b in forms:
            if (a, b) not in self.known:
                self.known[a, b] = self.known[b, a] = DISTINCT
                if only_identifier(a, b):
                    self.known[a, b] = self.known[b, a] = IDENTIFIED
                elif not distinction(a, b):
                    fresh.append((a, b))
        for start in range(0, len(fresh), _CHUNK):
            chunk = fresh[start : start + _CHUNK]
            features = np.array([pair_features(a, b) for a, b in chunk], np.float32)
            for (a, b), log_odds in zip(chunk, self.model.log_odds(features).tolist(), strict=True):
                # Rounded, so that equal pairs tie whatever else was in the matrix.
                self.known[a, b] = self.known[b, a] = round(log_odds, 2)

    def _context(self, i: int, j: int) -> float:
        a, b = self.mentions[i], self.mentions[j]
        if a.cited_in is None and b.cited_in is None:
            return 0.0
        together = a.cited_in in (b.cited_in, b.id) or b.cited_in == a.id
        return SAME_LIST if together and a.record.get("raw") != b.record.get("raw") else 0.0
