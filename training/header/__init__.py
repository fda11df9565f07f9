"""Trains the header models."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path
from random import Random

import numpy as np

from extraction.cleaning import clean
from extraction.header.model import LineModel
from extraction.header.words import DATA
from extraction.lines import Line
from extraction.reading import read
from training.data_files import Row
from training.header.articles import article, inner_page
from training.header.fitting import fit
from training.header.material import load_material
from training.header.samples import (
    TRAINABLE_LICENCES,
    Sample,
    aligned,
    described_documents,
    text_samples,
    variants,
)
from training.header.title_pages import title_page
from training.header.word_lists import write_word_lists

GENERATED_ARTICLES = 2400
GENERATED_INNER_PAGES = 300
GENERATED_TITLE_PAGES = 2500


def save(model: LineModel, name: str) -> None:
    np.savez_compressed(DATA / f"{name}.npz", **{key: array.astype(np.float16) for key, array in asdict(model).items()})


def real_samples(documents: Iterable[tuple[Sequence[Line], Row]]) -> list[Sample]:
    """From those documents whose licence allows training."""
    found = (aligned(lines, truth) for lines, truth in documents if truth["licence"] in TRAINABLE_LICENCES)
    return [variant for sample in filter(None, found) for variant in variants(sample)]


def other_samples(data: Path) -> list[Sample]:
    """What the model of papers learns from besides real PDFs."""
    material, random = load_material(data), Random(0)
    articles = [article(material, random) for _ in range(GENERATED_ARTICLES)]
    inner_pages = [inner_page(material, random) for _ in range(GENERATED_INNER_PAGES)]
    return [*text_samples(data), *articles, *inner_pages]


def title_page_samples(data: Path) -> list[Sample]:
    material, random = load_material(data), Random(0)
    return [title_page(material, random) for _ in range(GENERATED_TITLE_PAGES)]


def train(data: Path) -> None:
    write_word_lists(data)
    real = real_samples((clean(read(path)).lines, truth) for path, truth in described_documents(data))
    save(fit([*real, *other_samples(data)]), "article")
    save(fit(title_page_samples(data)), "title-page")
