"""Trains the reference parser."""

from functools import reduce
from operator import add
from pathlib import Path

import numpy as np

from extraction.references import MODEL
from extraction.references.lexicon import Lexicon
from training.references.examples import from_labelled, read_rows
from training.references.fitting import FOLDS, fit, fold_of


def train(data: Path) -> None:
    examples = [from_labelled(row) for row in read_rows(data / "references/train.jsonl.gz")]
    parts = [
        Lexicon.of_values(value for e in examples if fold_of(e.work) == fold for value in e.lexicon_values())
        for fold in range(FOLDS)
    ]
    held_out = [reduce(add, parts[:fold] + parts[fold + 1 :]) for fold in range(FOLDS)]
    np.savez_compressed(MODEL / "crf.npz", allow_pickle=False, **fit(examples, held_out, epochs=10))
    reduce(add, parts).save(MODEL / "lexicon.npz")
