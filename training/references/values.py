"""Real titles, names, journals and publishers from the trainable data, for the lexicon and for generated references."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from extraction.names import split_name, split_names
from extraction.record import Name
from training.data_files import Row, iter_lines, read_column, read_rows, trainable_rows
from training.references.examples import Example, fold_of

CYRILLIC = re.compile("[А-я]")
GERMAN = re.compile(r"\b(?:und|der|die|das|für|zur|zum|im|eine?)\b|ß|ung\b|schaft|schrift")
MEETING = re.compile(r"Proc(?:\.|eedings)|Conf|Symp|Workshop|онференци|конф\.")
APA = re.compile(r"\(\d{4}\)\. (?P<title>[^.]+?[.?]) (?P<journal>[^.]+?), \d+(?:\(.*\))?, [\w–]+\.")
CHICAGO_NAMES = re.compile(r"(.+?)\. \d{4}\. “")

# The lexicon's field for each kind of value
FIELD_OF_KIND = dict.fromkeys(("title", "book", "prose", "keyword", "noun", "adjective", "genitive"), "title") | {
    "family": "family",
    "given": "given",
    "journal": "container-title",
    "proceedings": "container-title",
    "publisher": "publisher",
    "place": "publisher-place",
}


class Value(NamedTuple):
    kind: str
    text: str
    fold: int
    language: str


def value(kind: str, text: str, fold: int, context: str = "") -> Value:
    sample = context or text
    language = "russian" if CYRILLIC.search(text) else "german" if GERMAN.search(sample) else "english"
    return Value("proceedings" if kind == "journal" and MEETING.search(text) else kind, text, fold, language)


def from_examples(examples: Iterable[Example]) -> Iterator[Value]:
    for example in examples:
        whole, fields = "".join(example.parts), set(example.fields)
        in_book = bool(fields & {"editor", "publisher", "place"})
        for field, start, end in example.runs():
            text = example.text(start, end)
            if field in ("author", "editor"):
                yield from _name_values(split_names(text), example.fold, whole)
            elif field == "title":
                yield value("title" if "container" in fields else "book", text, example.fold)
            elif field == "container":
                yield value("book" if in_book and not MEETING.search(text) else "journal", text, example.fold)
            elif field in ("publisher", "place"):
                yield value(field, text, example.fold, whole)


def from_catalogues(data: Path) -> Iterator[Value]:
    for row in read_rows(data / "linking/crossref-styles.jsonl.gz"):
        if row["id"].startswith("apa") and (match := APA.search(row["raw"])):
            yield value("title", match["title"].rstrip("."), fold_of(row["cluster"]))
            yield value("journal", match["journal"], fold_of(row["cluster"]))
        elif row["id"].startswith("chicago") and (match := CHICAGO_NAMES.match(row["raw"])):
            yield from _name_values(split_names(match[1]), fold_of(row["cluster"]))
    for name in ("digital-work.jsonl.gz", "dblp-acm.jsonl", "graph.jsonl.gz"):
        for row in {row["cluster"]: row for row in read_rows(data / "linking" / name)}.values():
            yield from _name_values(map(split_name, row.get("author", [])[:2]), fold_of(row["cluster"]))
            if len(row.get("title", "")) > 20:
                yield value("title", row["title"].rstrip("."), fold_of(row["cluster"]))


def from_russian_data(data: Path) -> Iterator[Value]:
    folder = data / "russian"
    for row in trainable_rows(folder / "records.jsonl.gz"):
        yield from _record_values(row)
    for kind, name, column in (
        ("journal", "vak_journals", 1),
        ("place", "cities", 0),
        ("keyword", "keywords_ru_en", 0),
    ):
        for cell in read_column(folder / f"vocab/{name}.tsv", column):
            text = re.sub(r" ?\(.*\)", "", cell)
            yield value(kind, text, fold_of(text))
    for line in islice(iter_lines(folder / "vocab/yarn_examples_raw.tsv"), 1, None):
        for words in re.findall(r"[А-Я][а-яё]+(?: [а-яё]+){1,7}(?<=\w{4})\b", line.split("\t")[-1].replace("'", "")):
            yield value("prose", words, fold_of(line))


def russian_name_lists(data: Path) -> Iterator[tuple[str, str]]:
    """Too many, and too rare, to print references with; the lexicon takes them all."""
    for field, name in (("family", "surnames.txt.gz"), ("given", "first_names.txt"), ("given", "patronymics.txt")):
        yield from ((field, word) for word in iter_lines(data / "russian/vocab" / name))


def _record_values(row: Row) -> Iterator[Value]:
    fold = fold_of(row["title"].lower())
    yield value("book" if row["type"] == "book" else "title", row["title"], fold)
    yield from _name_values(row.get("author", []), fold)
    host = {"chapter": "book", "paper-conference": "proceedings"}.get(row["type"], "journal")
    for kind, key in ((host, "container-title"), ("publisher", "publisher"), ("place", "publisher-place")):
        if key in row and len(row[key]) < 120:
            yield value(kind, row[key], fold)


def _name_values(names: Iterable[Name], fold: int, context: str = "") -> Iterator[Value]:
    for name in names:
        if family := name.get("family"):
            yield value("family", family, fold, context)
        if given := re.match(r"[A-ZА-Я][^\W\dA-ZА-Я_]{2,}", name.get("given", "")):
            yield value("given", given[0], fold, context)
