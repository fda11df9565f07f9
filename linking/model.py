"""The pair SVM, as plain arrays: a linear term plus a radial kernel on fixed centres, calibrated to log-odds."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

MODEL_FILE = Path(__file__).with_name("pairs.npz")
Floats = NDArray[np.float32]


@dataclass(frozen=True)
class PairModel:
    centres: Floats
    gamma: float
    weights: Floats  # of the features, then of the centres
    bias: float

    def expand(self, features: Floats) -> Floats:
        """Each row of features, followed by its kernel with each centre."""
        return np.hstack([features, self._kernel(features)])

    def _kernel(self, features: Floats) -> Floats:
        kernel = features @ self.centres.T
        kernel -= (features * features).sum(axis=1)[:, None] / 2
        kernel -= self._half_norms
        kernel *= 2 * self.gamma
        return np.exp(kernel, out=kernel)

    @cached_property
    def _half_norms(self) -> Floats:
        return (self.centres * self.centres).sum(axis=1) / 2

    def log_odds(self, features: Floats) -> Floats:
        """For each row of features, the log-odds that the two records are one work."""
        direct, radial = self.weights[: features.shape[1]], self.weights[features.shape[1] :]
        return (features @ direct + self._kernel(features) @ radial + self.bias).astype(np.float32)

    def save(self, file: Path | BinaryIO) -> None:
        np.savez_compressed(file, centres=self.centres, gamma=self.gamma, weights=self.weights, bias=self.bias)

    @classmethod
    def load(cls, file: Path | BinaryIO) -> "PairModel":
        with np.load(file) as arrays:
            return cls(arrays["centres"], float(arrays["gamma"]), arrays["weights"], float(arrays["bias"]))


@cache
def shipped_model() -> PairModel:
    return PairModel.load(MODEL_FILE)
