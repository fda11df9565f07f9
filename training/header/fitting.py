"""Fits the line SVMs and the network that follows them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.neural_network import MLPClassifier
from sklearn.svm import LinearSVC

from extraction.header.features import Features, line_features
from extraction.header.model import FIELDS, LineModel, context, word_weights
from extraction.header.words import BUCKETS
from training.header.samples import Sample

NONE = len(FIELDS)
COST = 0.02
NETWORKS = 3
HIDDEN_UNITS = 64
DROPOUT = 0.15
PASSES = 12
LINES_PER_PASS = 40_000


def _bags(features: Features) -> sparse.csr_matrix:
    ends = np.append(features.starts, len(features.buckets))
    return sparse.csr_matrix((word_weights(features), features.buckets, ends), shape=(len(features.starts), BUCKETS))


def _svms(matrix: sparse.csr_matrix, labels: NDArray, weights: NDArray) -> NDArray:
    """A column of weights for each field, with the bias last. A field that no line holds is always refused."""
    columns = np.zeros((matrix.shape[1] + 1, len(FIELDS)), dtype=np.float32)
    columns[-1] = -3
    for position in set(labels) - {NONE}:
        known = weights[:, position] > 0
        svm = LinearSVC(C=COST, dual=True, tol=0.3, random_state=0)
        svm.fit(matrix[known], labels[known] == position, sample_weight=weights[known, position])
        columns[:, position] = np.append(svm.coef_[0], svm.intercept_)
    return columns


def _network(inputs: NDArray, labels: NDArray, chances: NDArray, seed: int) -> tuple[NDArray, NDArray]:
    """Each pass draws lines by their chances and hides some features, so that no one feature is relied on."""
    random = np.random.default_rng(seed)
    network = MLPClassifier((HIDDEN_UNITS,), alpha=0.01, batch_size=256, learning_rate_init=0.002, random_state=seed)
    passes = []
    for _ in range(PASSES):
        drawn = random.choice(len(labels), LINES_PER_PASS, p=chances / chances.sum())
        kept = random.random((LINES_PER_PASS, inputs.shape[1]), dtype=np.float32) > DROPOUT
        network.partial_fit(inputs[drawn] * kept / np.float32(1 - DROPOUT), labels[drawn], classes=range(NONE + 1))
        passes.append([np.vstack(layer) for layer in zip(network.coefs_, network.intercepts_, strict=True)])
    hidden, output = (np.mean(layer, axis=0) for layer in zip(*passes[PASSES // 2 :], strict=True))
    return hidden, output


def _averaged(networks: Sequence[tuple[NDArray, NDArray]]) -> tuple[NDArray, NDArray]:
    """One wide network that gives the mean output of several: each alone errs in its own ways on unseen layouts."""
    hidden, outputs = zip(*networks, strict=True)
    output = np.vstack([*(layer[:-1] for layer in outputs), np.sum([layer[-1] for layer in outputs], axis=0)])
    return np.hstack(hidden), output / len(networks)


def fit(samples: Sequence[Sample]) -> LineModel:
    features = [line_features(sample.lines) for sample in samples]
    lines = [(sample, label) for sample in samples for label in sample.labels]
    labels = np.array([FIELDS.index(label) if label in FIELDS else NONE for _, label in lines])
    weights = np.array([sample.weight for sample, _ in lines])
    unknown = np.array([[label == "other" and field in sample.unknown for field in FIELDS] for sample, label in lines])
    dense = np.vstack([each.dense for each in features])
    matrix = sparse.hstack([sparse.vstack([_bags(each) for each in features]), sparse.csr_matrix(dense)], format="csr")

    # SVMs trained on one half of the documents judge the other, so that the network learns how they err on new ones.
    sizes = [len(sample.lines) for sample in samples]
    seen = np.repeat(np.arange(len(samples)) % 2 == 0, sizes)
    halves = [_svms(matrix[half], labels[half], (weights[:, None] * ~unknown)[half]) for half in (seen, ~seen)]
    one, other = (matrix @ half[:-1] + half[-1] for half in halves)
    held_out = np.where(seen[:, None], other, one).astype(np.float32)
    verdicts = np.split(held_out, np.cumsum(sizes)[:-1])
    contexts = np.vstack([context(scores, each) for scores, each in zip(verdicts, features, strict=True)])

    guessed = np.where(unknown, held_out, -1)
    labels = np.where(guessed.max(axis=1) > 0, guessed.argmax(axis=1), labels)
    first = (halves[0] + halves[1]) / 2
    inputs = np.hstack([dense, contexts])
    networks = [_network(inputs, labels, weights, seed) for seed in range(NETWORKS)]
    return LineModel(first[:BUCKETS], first[BUCKETS:], *_averaged(networks))
