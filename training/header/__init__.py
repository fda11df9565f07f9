"""Trains the header models."""

from dataclasses import asdict
from pathlib import Path

import numpy as np

from extraction.header.model import LineModel
from extraction.header.words import DATA
from extraction.reading import read
from training.header.fitting import fit
from training.header.samples import TRAINABLE_LICENCES, aligned, described_documents, text_samples
from training.header.word_lists import write_word_lists


def save(model: LineModel, name: str) -> None:
    np.savez_compressed(DATA / f"{name}.npz", **{key: array.astype(np.float16) for key, array in asdict(model).items()})


def train(data: Path) -> None:
    write_word_lists(data)
    documents = [(path, truth) for path, truth in described_documents(data) if truth["licence"] in TRAINABLE_LICENCES]
    real = [sample for path, truth in documents if (sample := aligned(read(path), truth))]
    save(fit([*real, *text_samples(data)]), "article")
