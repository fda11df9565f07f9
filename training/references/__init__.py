"""Trains the reference parser.

A first model, fitted to labelled and generated references, picks the plausible ones from a noisily labelled set and
labels raw Russian ones. The shipped model is fitted to all of these.
"""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from operator import add
from pathlib import Path

import numpy as np

from extraction.references import MODEL
from extraction.references.crf import Crf
from extraction.references.lexicon import Lexicon
from extraction.references.tagger import Tagger
from training.data_files import read_rows
from training.references import values
from training.references.examples import FOLDS, Example, fold_of, from_labelled
from training.references.fitting import fit
from training.references.generation import MOST_REPEATS, generate, listed_values
from training.references.teaching import plausible, self_labelled


def train(data: Path) -> None:
    labelled = [from_labelled(row) for row in read_rows(data / "references/train.jsonl.gz")]
    known = [*values.from_examples(labelled), *values.from_catalogues(data), *values.from_russian_data(data)]
    first, lexicon = _model(data, labelled + list(generate(known, scale=0.4)), known, epochs=5)
    teacher = Tagger(Crf(**first), lexicon)

    noisy = plausible([from_labelled(row) for row in read_rows(data / "references/train_noisy.jsonl.gz")], teacher)
    taught = self_labelled(read_rows(data / "russian/references_raw.jsonl.gz"), teacher)
    known += values.from_examples(noisy + taught)
    final, lexicon = _model(data, labelled + noisy + taught[::3] + list(generate(known)), known, epochs=10)
    np.savez_compressed(MODEL / "crf.npz", allow_pickle=False, **final)
    lexicon.save(MODEL / "lexicon.npz")


def _model(
    data: Path, examples: Sequence[Example], known: Sequence[values.Value], epochs: int
) -> tuple[dict[str, np.ndarray], Lexicon]:
    by_fold: list[list[tuple[str, str]]] = [[] for _ in range(FOLDS)]
    for value, count in Counter([*known, *listed_values()]).items():
        by_fold[value.fold] += [(values.FIELD_OF_KIND[value.kind], value.text)] * min(count, MOST_REPEATS)
    for field, word in values.russian_name_lists(data):
        by_fold[fold_of(word)].append((field, word))
    parts = [Lexicon.of_values(pairs) for pairs in by_fold]
    held_out = [reduce(add, parts[:fold] + parts[fold + 1 :]) for fold in range(FOLDS)]
    return fit(examples, held_out, epochs), reduce(add, parts)
