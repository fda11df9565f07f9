"""Coordinate indexing with 50,000 terms, beside spaCy's PhraseMatcher on lemmas.

    python -m benchmarks.keywords FOLDER

FOLDER has abstracts.jsonl.gz and vocab/. spaCy is measured if it is installed.
"""

import argparse
import csv
import random
import re
import time
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

from extraction.keywords.concepts import terms_of
from extraction.keywords.forms import base_forms
from extraction.keywords.matching import TermIndex
from training.data_files import read_rows

TERMS = 50_000
TARGET = 500_000  # words a CPU second
TARGET_RATIO = 2
PEER_TEXTS = 400  # spaCy is too slow for all of them

Count = Callable[[str], int]


def load(folder: Path) -> tuple[list[str], list[str]]:
    """The real terms of three vocabularies and the authors' keywords, filled up with phrases of the texts."""
    papers = read_rows(folder / "abstracts.jsonl.gz")
    texts = [paper["abstract"] for paper in papers]
    labels = [keyword for paper in papers for keyword in paper.get("keywords", [])]
    for name in ("grnti_ru_en", "udc", "keywords_ru_en"):
        with (folder / "vocab" / f"{name}.tsv").open() as table:
            rows = csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE)
            labels += [row[language] for row in rows for language in ("ru", "en") if row.get(language)]
    terms = dict.fromkeys(term.lower() for label in labels for term in terms_of(label))
    print(f"{len(terms):,} real terms")
    chance = random.Random(1)
    chance.shuffle(texts)
    phrases = re.findall(r"\w{4,} \w{4,}", " ".join(texts).lower())
    while len(terms) < TERMS:
        terms[chance.choice(phrases)] = None
    return list(terms)[:TERMS], texts


def citarium(terms: Sequence[str]) -> Count:
    index = TermIndex(enumerate(terms))
    return lambda text: index.count(text).total()


def spacy_matcher(terms: Sequence[str]) -> Count:
    """Its fastest Russian lemmatiser, which needs no tagger."""
    import spacy
    from spacy.matcher import PhraseMatcher
    from spacy.util import filter_spans

    language = spacy.blank("ru")
    language.add_pipe("lemmatizer", config={"mode": "pymorphy3_lookup"})
    language.initialize()
    matcher = PhraseMatcher(language.vocab, attr="LEMMA")
    for number, pattern in enumerate(language.pipe(terms)):
        matcher.add(str(number), [pattern])
    return lambda text: len(filter_spans(matcher(language(text.lower()), as_spans=True)))


def measure(name: str, count: Count, texts: Sequence[str]) -> float:
    words = sum(len(text.split()) for text in texts)
    speeds = []
    for _ in ("cold", "warm"):
        start = time.process_time()
        found = sum(map(count, texts))
        speeds.append(words / (time.process_time() - start))
    print(f"{name}: {words:,} words, {found:,} found; words a CPU second: {speeds[0]:,.0f} cold, {speeds[1]:,.0f} warm")
    return speeds[1]


def built(name: str, build: Callable[[Sequence[str]], Count], terms: Sequence[str]) -> Count:
    start = time.process_time()
    count = build(terms)
    print(f"{name}: {len(terms):,} terms indexed in {time.process_time() - start:.1f} CPU s")
    return count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    terms, texts = load(parser.parse_args().folder)
    ours = built("Citarium", citarium, terms)
    base_forms.cache_clear()
    shared = measure("Citarium", ours, texts[:PEER_TEXTS])
    print(f"Target: {TARGET:,}; reached {measure('Citarium, all texts', ours, texts):,.0f}")
    if find_spec("spacy"):
        peer = measure("spaCy", built("spaCy", spacy_matcher, terms), texts[:PEER_TEXTS])
        print(f"Target: {TARGET_RATIO} times spaCy's speed; reached {shared / peer:.1f}")


if __name__ == "__main__":
    main()
