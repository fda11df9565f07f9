"""Fits the CRF with CRFsuite and turns its weights into plain arrays."""

from collections.abc import Iterator, Sequence

import numpy as np
from sklearn_crfsuite import CRF

from extraction.references.crf import WEIGHT_STEP
from extraction.references.features import SLOTS, feature_slots
from extraction.references.lexicon import Lexicon
from extraction.references.tagger import FIRST
from training.references.examples import FOLDS, Example

LEAST_OCCURRENCES = 3
# Where these begin depends on the punctuation before them, which only a label of its own lets CRFsuite learn.
WITH_FIRST_LABEL = {
    "author",
    "editor",
    "title",
    "container",
    "series",
    "conference",
    "publisher",
    "place",
    "institution",
    "genre",
    "note",
}


def fit(
    examples: Sequence[Example], lexicons: Sequence[Lexicon], epochs: int, c2: float = 1.0
) -> dict[str, np.ndarray]:
    """The arguments of `Crf`. `lexicons[k]` must know nothing of the works in fold k, as with a new reference."""
    folds = [[e for e in examples if e.fields and e.fold == fold] for fold in range(FOLDS)]
    slots = np.hstack([feature_slots([e.parts for e in fold], lexicons[k]) for k, fold in enumerate(folds)])
    ordered = [example for fold in folds for example in fold]
    model = CRF(algorithm="l2sgd", c2=c2, max_iterations=epochs, all_possible_transitions=True, calibration_eta=0.004,
                calibration_candidates=1, calibration_max_trials=1, calibration_samples=100)  # fmt: skip
    model.fit(_feature_names(ordered, slots), map(_labels, ordered))
    return _arrays(model)


def _feature_names(examples: Sequence[Example], slots: np.ndarray) -> Iterator[list[list[str]]]:
    common = np.bincount(slots.ravel(), minlength=SLOTS) >= LEAST_OCCURRENCES
    names = np.full(SLOTS, "", object)
    names[common] = list(map(str, np.flatnonzero(common)))
    start = 0
    for example in examples:
        end = start + len(example.fields)
        yield [list(filter(None, word)) for word in names[slots[:, start:end].T].tolist()]
        start = end


def _labels(example: Example) -> list[str]:
    labels = list(example.fields)
    for field, start, _ in example.runs():
        if field in WITH_FIRST_LABEL:
            labels[start] = FIRST + field
    return labels


def _arrays(model: CRF) -> dict[str, np.ndarray]:
    column = {label: number for number, label in enumerate(sorted(model.classes_))}
    transitions = np.zeros((len(column), len(column)), np.float32)
    for (earlier, later), weight in model.transition_features_.items():
        transitions[column[earlier], column[later]] = weight
    cells = np.array(
        [(int(slot), column[label], round(w / WEIGHT_STEP)) for (slot, label), w in model.state_features_.items()]
    )
    cells = cells[cells[:, 2] != 0]
    slots, rows = np.unique(cells[:, 0], return_inverse=True)
    weights = np.zeros((len(slots), len(column)), np.int8)
    weights[rows, cells[:, 1]] = cells[:, 2].clip(-127, 127)
    return {
        "labels": np.array(list(column)),
        "slots": slots.astype(np.uint32),
        "weights": weights,
        "transitions": transitions,
    }
