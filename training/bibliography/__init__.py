"""Trains the models that find bibliographies and split them into entries."""

from pathlib import Path

import numpy as np

from extraction.bibliography.classifier import MODEL_PATH
from training.bibliography.corpus import training_documents
from training.bibliography.fitting import fit


def train(data: Path) -> None:
    arrays = {name: np.asarray(array, np.float16) for name, array in fit(training_documents(data)).items()}
    np.savez_compressed(MODEL_PATH, allow_pickle=False, **arrays)
