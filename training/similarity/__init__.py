"""Trains the combination of near-duplicate measures on pairs generated from openly licensed abstracts."""

from pathlib import Path
from typing import cast

import numpy as np
import orjson
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from benchmarks.similarity.sets import same_author_labels
from extraction.record import Record
from linking.similarity.combination import AGAINST, MODEL_FILE, features
from linking.similarity.measures import alike
from linking.similarity.texts import Text, text_of
from training.data_files import read_rows
from training.similarity.rewriting import Rewriter

ROUNDS = 4
PENALTY = 3.0


def _texts(path: Path) -> list[Text]:
    scored = {id for pair in same_author_labels() for id in pair}
    rows = [row for row in read_rows(path) if row.get("use", "train") == "train"]
    texts = dict.fromkeys(text_of(cast(Record, row)) for row in rows if row["id"] not in scored)
    return [text for text in texts if len(text.abstract) >= 30 and len(text.title) >= 3]


def train(data: Path) -> None:
    rows, clones = [], []
    for name in ("linking/digital-work.jsonl.gz", "russian/abstracts.jsonl.gz"):
        texts = _texts(data / name)
        rewriter = Rewriter(texts)
        for text in texts * ROUNDS:
            for a, b, clone in rewriter.examples(text):
                if alike(a, b):
                    rows.append(features(a, b))
                    clones.append(clone)
    rounded = {name: round(weight, 3) for name, weight in fit(rows, clones).items()}
    MODEL_FILE.write_bytes(orjson.dumps(rounded, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE))


def fit(rows: list[dict[str, float]], clones: list[bool]) -> dict[str, float]:
    """Logistic regression in which more overlap never lowers the score: generated pairs only sketch real ones."""
    signed = np.array([list(row.values()) for row in rows]) * np.where(clones, 1, -1)[:, None]
    penalties = np.array([0 if name == "bias" else PENALTY for name in rows[0]])

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        margins = signed @ weights
        value = np.logaddexp(0, -margins).sum() + penalties @ weights**2 / 2
        return value, penalties * weights - expit(-margins) @ signed

    bounds = [(None, 0) if name in (*AGAINST, "bias") else (0, None) for name in rows[0]]
    return dict(zip(rows[0], minimize(loss, np.zeros(len(bounds)), jac=True, bounds=bounds).x.tolist(), strict=True))
