"""Documents as labelled lines: GROBID's, and generated ones that add Russian and entry starts."""

import random
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from extraction.bibliography.numbering import find_sequences, read_marker
from training.bibliography.invented import english_biography, other_source, russian_biography
from training.data_files import Row, read_rows, trainable_rows

START, CONTINUATION, OTHER = "ref_start", "ref_cont", "other"
MARKERS = ["{}. ", "{}. ", "{}. ", "[{}] ", "[{}] ", "{} ", "{}) ", "", "", ""]
RUSSIAN_HEADINGS = ["Литература", "Список литературы", "СПИСОК ИСПОЛЬЗОВАННЫХ ИСТОЧНИКОВ", "Библиографический список"]


class Document(NamedTuple):
    lines: list[str]
    labels: list[str]


def _without_marker(text: str) -> str:
    marker = read_marker(text)
    return text[marker.length :] if marker else text


def _unnumbered_copies(document: Document) -> Iterator[Document]:
    """A numbered list shows where its entries start; without its numbers, it teaches how to find them."""
    lines = [line for line, label in zip(*document, strict=True) if label.startswith("ref")]
    sure = np.ones(len(lines))
    for sequence in find_sequences(lines, sure, sure):
        if len(sequence) >= 8 and sequence[-1].number - sequence[0].number == len(sequence) - 1:
            starts = {marker.line: marker.length for marker in sequence}
            span = range(sequence[0].line, sequence[-1].line + 1)
            texts = [lines[index][starts.get(index, 0) :] for index in span]
            if all(texts):
                yield Document(texts, [START if index in starts else CONTINUATION for index in span])


class Typesetter:
    def __init__(self, chance: random.Random) -> None:
        self.chance = chance
        self.width = chance.choice([45, 55, 65, 75, 85, 95, 110, 130])
        self.document = Document([], [])

    def add(self, text: str, first: str = OTHER, rest: str = OTHER) -> None:
        rows = textwrap.wrap(text, self.width)
        self.document.lines.extend(rows)
        self.document.labels.extend(rest if index else first for index in range(len(rows)))

    def add_list(self, heading: str, entries: list[str]) -> None:
        if self.chance.random() < 0.85:
            self.add(heading)
        marker = self.chance.choice(MARKERS)
        for number, entry in enumerate(entries, 1):
            self.add(marker.format(number) + _without_marker(entry), START, CONTINUATION)


def _with_dashes(entry: str) -> str:
    """GOST 7.1 sets the areas of a description apart with dashes."""
    for cue in ("С.", "Т.", "№", "Vol.", "P.", "М.:", "19", "20"):
        entry = entry.replace(f". {cue}", f". — {cue}").replace(f", {cue}", f". — {cue}")
    return entry


def _add_front_matter(page: Typesetter, paper: Row) -> None:
    chance = page.chance
    page.add(f"УДК {chance.randint(1, 999)}.{chance.randint(1, 99)}")
    page.add(chance.choice([paper["title"], paper["title"].upper()]))
    page.add(", ".join(paper.get("authors", [])))
    page.add(paper["abstract"])
    page.add("Ключевые слова: " + ", ".join(paper.get("keywords", [])))


def _add_body(page: Typesetter, papers: list[Row]) -> None:
    chance = page.chance
    for paper in chance.sample(papers, chance.randint(1, 3)):
        sentences = paper["abstract"].split(". ")
        if chance.random() < 0.3:
            for number, item in enumerate(chance.choice([sentences, paper.get("keywords", [])]), 1):
                page.add(f"{number}. {item[:1].upper()}{item[1:]}.")
            continue
        name = chance.choice(paper.get("authors") or [""])
        asides = ["", "", f" [{chance.randint(1, 30)}]", f" ({name}, {chance.randint(1960, 2024)})", " (рис. 2)"]
        page.add(" ".join(f"{sentence}{chance.choice(asides)}." for sentence in sentences))


def _add_back_matter(page: Typesetter, paper: Row) -> None:
    chance = page.chance
    if chance.random() < 0.5:
        page.add(
            f"Поступила в редакцию {chance.randint(1, 28)}.0{chance.randint(1, 9)}.{chance.randint(1995, 2024)} г."
        )
    if chance.random() < 0.5:
        for name in paper.get("authors", []):
            page.add(russian_biography(chance, name))
        for name in paper.get("authors_en", []):
            page.add(english_biography(chance, name))
    if "abstract_en" in paper and chance.random() < 0.6:
        page.add(paper.get("title_en", ""))
        page.add(", ".join(paper.get("authors_en", [])))
        page.add(paper["abstract_en"])


def _russian_articles(data: Path, chance: random.Random) -> Iterator[Document]:
    papers, references = (
        trainable_rows(data / "russian" / name) for name in ("abstracts.jsonl.gz", "references_raw.jsonl.gz")
    )
    while references:
        count = chance.choice([1, 2, 3, 5, 8, 12, 20, 40])
        cited, references = references[:count], references[count:]
        page, paper = Typesetter(chance), chance.choice(papers)
        _add_front_matter(page, paper)
        _add_body(page, papers)
        other_share = chance.choice([0, 0, 0.3, 0.8])
        texts = [other_source(chance, papers) if chance.random() < other_share else row["text"] for row in cited]
        dashed = chance.random() < 0.5
        page.add_list(chance.choice(RUSSIAN_HEADINGS), [_with_dashes(text) for text in texts] if dashed else texts)
        _add_back_matter(page, paper)
        if chance.random() < 0.3 and (twins := [row["parallel_text"] for row in cited if row.get("parallel_text")]):
            page.add_list("References", twins)
        if chance.random() < 0.5:
            _add_front_matter(page, chance.choice(papers))
        yield page.document


def _wrapped_references(data: Path, chance: random.Random) -> Iterator[Document]:
    for name in ("train.jsonl.gz", "train_noisy.jsonl.gz"):
        texts = [row["text"] for row in read_rows(data / "references" / name)]
        for start in range(0, len(texts), 30):
            page = Typesetter(chance)
            page.add_list("References", texts[start : start + 30])
            yield page.document


def _with_capitalised_nouns(document: Document, chance: random.Random) -> Document:
    """German prose has as many capitals as a reference, and the real data has almost none of it."""
    first = max(next((at for at, label in enumerate(document.labels) if label != OTHER), 0) - 150, 0)
    lines = [
        " ".join(word.capitalize() if word[4:].islower() and chance.random() < 0.55 else word for word in line.split())
        for line in document.lines[first : first + 400]
    ]
    return Document(lines, document.labels[first : first + 400])


def labelled_document(row: Row) -> Document:
    """Without page furniture, which cleaning removes before the models see a document."""
    kept = [pair for pair in zip(row["lines"], row["labels"], strict=True) if pair[1] != "meta" and pair[0].strip()]
    return Document([" ".join(line.split()) for line, _ in kept], [label for _, label in kept])


def training_documents(data: Path) -> list[Document]:
    chance = random.Random(0)
    real = [labelled_document(row) for row in read_rows(data / "lines" / "train.jsonl.gz")]
    copies = [copy for document in real for copy in _unnumbered_copies(document)]
    copies += [_with_capitalised_nouns(document, chance) for document in real[::2]]
    generated = [*_russian_articles(data, chance), *_wrapped_references(data, chance)]
    return [document for document in (*real, *copies, *generated) if document.lines]
