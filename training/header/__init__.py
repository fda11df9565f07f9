"""Trains the header models."""

from dataclasses import asdict
from pathlib import Path
from random import Random

import numpy as np

from extraction.cleaning import clean
from extraction.header.model import LineModel
from extraction.header.words import DATA
from extraction.reading import read
from training.header.articles import article
from training.header.fitting import fit
from training.header.material import load_material
from training.header.samples import TRAINABLE_LICENCES, Sample, aligned, described_documents, text_samples, variants
from training.header.title_pages import title_page
from training.header.word_lists import write_word_lists

GENERATED_ARTICLES = 1600
GENERATED_TITLE_PAGES = 2500


def save(model: LineModel, name: str) -> None:
    np.savez_compressed(DATA / f"{name}.npz", **{key: array.astype(np.float16) for key, array in asdict(model).items()})


def other_samples(data: Path) -> list[Sample]:
    """What the model of papers learns from besides real PDFs."""
    material, random = load_material(data), Random(0)
    return [*text_samples(data), *(article(material, random) for _ in range(GENERATED_ARTICLES))]


def title_page_samples(data: Path) -> list[Sample]:
    material, random = load_material(data), Random(0)
    return [title_page(material, random) for _ in range(GENERATED_TITLE_PAGES)]


def train(data: Path) -> None:
    write_word_lists(data)
    documents = [(path, truth) for path, truth in described_documents(data) if truth["licence"] in TRAINABLE_LICENCES]
    found = (aligned(clean(read(path)).lines, truth) for path, truth in documents)
    real = [variant for sample in filter(None, found) for variant in variants(sample)]
    save(fit([*real, *other_samples(data)]), "article")
    save(fit(title_page_samples(data)), "title-page")
