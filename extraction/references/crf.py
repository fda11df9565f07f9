"""A linear-chain CRF's weights as plain arrays, and its posterior probabilities for a batch of sequences."""

from pathlib import Path
from typing import Self

import numpy as np

from extraction.references.features import SLOTS

WEIGHT_STEP = 1 / 32  # state weights are stored as bytes, in this unit


class Crf:
    def __init__(self, labels: np.ndarray, slots: np.ndarray, weights: np.ndarray, transitions: np.ndarray) -> None:
        """`weights[i]` belongs to the feature `slots[i]` and has a column for each label."""
        self.labels: list[str] = labels.tolist()
        self._rows = np.zeros(SLOTS, np.int32)
        self._rows[slots] = np.arange(1, len(slots) + 1)
        # Row 0 is for unknown features. NumPy copies rows of 32 bytes fastest.
        self._weights = np.pad(weights, ((1, 0), (0, -len(labels) % 32)))
        self._transitions = np.exp(transitions, dtype=np.float32)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(**arrays)

    def posteriors(self, slots: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        """Each word's probability of each label. `slots` has the words of all sequences, one after another."""
        # Words are regrouped by position, longest sequence first, so that each step works on one contiguous block.
        starts = (np.cumsum(lengths) - lengths)[np.argsort(-lengths, kind="stable")]
        positions = np.arange(lengths.max())[:, None]
        alive = positions < -np.sort(-lengths)
        order = (starts + positions)[alive]
        sizes = alive.sum(axis=1).tolist()
        offsets = np.cumsum([0, *sizes]).tolist()

        potentials = self._potentials(slots)[order]
        forward, backward = potentials.copy(), np.ones_like(potentials)
        ones = np.ones((len(self.labels), 1), np.float32)
        steps = list(zip(offsets, offsets[1:], sizes[1:], strict=False))
        for earlier, later, size in steps:
            block = forward[later : later + size]
            block *= forward[earlier : earlier + size] @ self._transitions
            block /= block @ ones
        for earlier, later, size in reversed(steps):
            block = (backward[later : later + size] * potentials[later : later + size]) @ self._transitions.T
            np.divide(block, block @ ones, out=backward[earlier : earlier + size])
        forward *= backward
        backward[order] = forward / (forward @ ones)
        return backward

    def _potentials(self, slots: np.ndarray) -> np.ndarray:
        scores = np.zeros((slots.shape[1], self._weights.shape[1]), np.int16)
        for rows in self._rows.take(slots):
            scores += self._weights.take(rows, axis=0)
        scores = scores[:, : len(self.labels)]
        scores -= scores.max(axis=1, keepdims=True)
        # The floor keeps products clear of denormal numbers, which are very slow.
        return np.exp(np.maximum(scores * np.float32(WEIGHT_STEP), -25))
