"""Retrains linking's tables of words and names, and its pair model."""

from pathlib import Path

import numpy as np

from linking.features import pair_features
from linking.learning import fit
from linking.model import MODEL_FILE
from training.linking.examples import examples
from training.linking.rarity import train_rarity

SOURCE_WEIGHTS = {
    "crossref-styles": 0.5,
    "russian-twins": 2.0,
    "dblp-acm": 3.0,
    "dblp-scholar": 3.0,
    "digital-work": 3.0,
}


def train(data: Path) -> None:
    train_rarity(data)
    train_pairs(data)


def train_pairs(data: Path) -> None:
    sources = examples(data)
    pairs = [pair for listed in sources.values() for pair in listed]
    features = np.array([pair_features(a, b) for a, b, _ in pairs], np.float32)
    weights = np.repeat([SOURCE_WEIGHTS.get(name, 1) for name in sources], [len(listed) for listed in sources.values()])
    fit(features, np.array([same for *_, same in pairs]), weights.astype(np.float32)).save(MODEL_FILE)
