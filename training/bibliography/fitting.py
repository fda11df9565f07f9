"""Fits the three models of extraction.bibliography.classifier."""

import warnings
from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from extraction.bibliography import classifier
from extraction.bibliography.tokens import (
    HASH_BITS,
    Floats,
    Integers,
    Tokens,
    content_features,
    edge_features,
    tokenize,
)
from training.bibliography.corpus import CONTINUATION, START, Document

FOLDS = 3
NETWORKS, PASSES = 3, 8
BODY_SAMPLE = 0.35  # most lines are plain prose; a sample of them teaches as much


def _matrix(rows: Integers, columns: Integers, values: Floats, count: int) -> sparse.csr_matrix:
    return sparse.csr_matrix((values, (rows, columns)), shape=(count, 1 << HASH_BITS), dtype=np.float32)


def _content_matrix(tokens: Tokens) -> sparse.csr_matrix:
    features = content_features(tokens)
    rows = np.tile(np.repeat(np.arange(len(tokens.lengths)), np.diff(tokens.breaks)), len(features))
    columns = np.concatenate([feature[1:] for feature in features])
    return _matrix(rows, columns, classifier.content_scale(tokens)[rows], len(tokens.lengths))


def _edge_matrix(tokens: Tokens) -> sparse.csr_matrix:
    features = edge_features(tokens)
    rows = np.repeat(np.arange(len(features)), features.shape[1])
    return _matrix(rows, features.ravel(), np.ones(len(rows)), len(features))


def _linear(name: str, samples: Sequence[tuple[sparse.csr_matrix, Floats]], strength: float) -> dict[str, Floats]:
    matrices, labels = zip(*samples, strict=True)
    fitted = LogisticRegression(C=strength, solver="liblinear", dual=True, tol=0.1, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # 100 passes are the budget
        fitted.fit(sparse.vstack(matrices), np.concatenate(labels))
    return {name: fitted.coef_[0], f"{name}_bias": fitted.intercept_}


def _network(contexts: Floats, answers: Floats) -> dict[str, Floats]:
    """The mean of a few small networks, written as one: it depends less on the luck of a start."""
    networks = [
        MLPClassifier((24,), alpha=0.03, batch_size=512, learning_rate_init=0.002, random_state=seed)
        for seed in range(NETWORKS)
    ]
    for network in networks * PASSES:
        network.partial_fit(contexts, answers, classes=[False, True])
    return {
        "hidden": np.hstack([network.coefs_[0] for network in networks]),
        "hidden_bias": np.hstack([network.intercepts_[0] for network in networks]),
        "output": np.hstack([network.coefs_[1][:, 0] for network in networks]) / NETWORKS,
        "output_bias": np.mean([network.intercepts_[1] for network in networks], axis=0),
    }


def fit(documents: Sequence[Document]) -> dict[str, Floats]:
    chance = np.random.default_rng(0)
    tokens = [tokenize(document.lines) for document in documents]
    labels = [np.array(document.labels) for document in documents]
    listed = [np.strings.startswith(own, "ref") for own in labels]
    contents, edges = [], []
    for own_tokens, own_labels, own_listed in zip(tokens, labels, listed, strict=True):
        sampled = own_listed | (chance.random(len(own_listed)) < BODY_SAMPLE)
        contents.append((_content_matrix(own_tokens)[sampled], own_listed[sampled]))
        known = np.isin(own_labels, [START, CONTINUATION])
        edges.append((_edge_matrix(own_tokens)[known], own_labels[known] == START))
    edge_model = _linear("edges", edges, 0.1)

    # The network must learn from scores as wrong as they will be on new documents.
    contexts, answers = [], []
    for fold in range(FOLDS):
        held_out = _linear("content", [pair for index, pair in enumerate(contents) if index % FOLDS != fold], 1.0)
        for index in range(fold, len(documents), FOLDS):
            if listed[index].mean() > 0.9:
                continue
            features = classifier.context_features(
                tokens[index],
                classifier.content_scores(tokens[index], held_out),
                classifier.edge_scores(tokens[index], edge_model),
                *classifier.find_headings(documents[index].lines),
            )
            contexts.append(features)
            answers.append(listed[index])
    network = _network(np.concatenate(contexts), np.concatenate(answers))
    return _linear("content", contents, 1.0) | edge_model | network
