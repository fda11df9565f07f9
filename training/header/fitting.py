"""Fits the two rounds of line SVMs."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.svm import LinearSVC

from extraction.header.features import Features, line_features
from extraction.header.model import FIELDS, LineModel, context, word_weights
from extraction.header.words import BUCKETS
from training.header.samples import Sample

COST = 0.02


def _bags(features: Features) -> sparse.csr_matrix:
    ends = np.append(features.starts, len(features.buckets))
    return sparse.csr_matrix((word_weights(features), features.buckets, ends), shape=(len(features.starts), BUCKETS))


def _svms(matrix: sparse.csr_matrix, labels: NDArray, weights: NDArray) -> NDArray:
    """A column of weights for each field, with the bias last."""
    columns = []
    for position, field in enumerate(FIELDS):
        known = weights[:, position] > 0
        svm = LinearSVC(C=COST, dual=True, tol=0.05, random_state=0)
        svm.fit(matrix[known], labels[known] == field, sample_weight=weights[known, position])
        columns.append(np.append(svm.coef_[0], svm.intercept_))
    return np.column_stack(columns).astype(np.float32)


def fit(samples: Sequence[Sample]) -> LineModel:
    features = [line_features(sample.lines) for sample in samples]
    sizes = [len(sample.lines) for sample in samples]
    labels = np.array([label for sample in samples for label in sample.labels])
    weights = np.array(
        [
            [sample.weight * (label != "other" or field not in sample.unknown) for field in FIELDS]
            for sample in samples
            for label in sample.labels
        ]
    )
    dense = sparse.vstack([sparse.csr_matrix(each.dense) for each in features], format="csr")
    matrix = sparse.hstack([sparse.vstack([_bags(each) for each in features]), dense], format="csr")

    # The second round must learn from verdicts as faulty as those on a new document.
    held_out = np.zeros((len(labels), len(FIELDS)), dtype=np.float32)
    halves = np.repeat(np.arange(len(samples)) % 2 == 0, sizes)
    for half in (halves, ~halves):
        partial = _svms(matrix, labels, weights * ~half[:, None])
        held_out[half] = matrix[half] @ partial[:-1] + partial[-1]
    verdicts = np.split(held_out, np.cumsum(sizes)[:-1])
    contexts = np.vstack([context(scores, each.blocks) for scores, each in zip(verdicts, features, strict=True)])

    first = _svms(matrix, labels, weights)
    second = _svms(sparse.hstack([dense, sparse.csr_matrix(contexts)], format="csr"), labels, weights)
    return LineModel(first[:BUCKETS], first[BUCKETS:], second)
