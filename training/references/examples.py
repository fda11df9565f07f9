"""Training examples: a tokenised reference with a field for each word."""

import gzip
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby
from pathlib import Path
from typing import Any

import orjson

from extraction.names import split_names
from extraction.references import tokens
from extraction.references.cues import CLASSES
from extraction.references.tagger import OTHER

Row = dict[str, Any]

RENAMED = {"conference": "container", "marker": OTHER} | dict.fromkeys(("doi", "url", "isbn", "arxiv"), "link")
LEXICON_FIELDS = {
    "title": "title",
    "container": "container-title",
    "publisher": "publisher",
    "place": "publisher-place",
}
ISSUE_CUES = {*CLASSES["issue"].split(), "n", "h"} - {"suppl", "supplement"}
NUMBER_CUES = {*ISSUE_CUES, *CLASSES["volume"].split(), *CLASSES["pages"].split()}
EXTENT = re.compile(r" ?(?:с|c|pp?|pages|S|стр|Seiten)\b(?!\W*\d)")


@dataclass
class Example:
    parts: tokens.Parts
    fields: list[str]
    work: str  # examples of one work share a fold of the lexicon

    def runs(self) -> Iterator[tuple[str, int, int]]:
        start = 0
        for field, words in groupby(self.fields):
            end = start + len(list(words))
            yield field, start, end
            start = end

    def text(self, start: int, end: int) -> str:
        return "".join(self.parts[2 * start + 1 : 2 * end])

    def lexicon_values(self) -> Iterator[tuple[str, str]]:
        for field, start, end in self.runs():
            if field in LEXICON_FIELDS:
                yield LEXICON_FIELDS[field], self.text(start, end)
            elif field in ("author", "editor"):
                for name in split_names(self.text(start, end)):
                    yield from ((part, str(text)) for part, text in name.items() if part != "literal")


def read_rows(path: Path) -> list[Row]:
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    return [orjson.loads(line) for line in data.splitlines() if line.strip()]


def from_spans(text: str, spans: Iterable[tuple[int, int, str]], work: str) -> Example:
    labels = [OTHER] * len(text)
    for start, end, label in spans:
        labels[start:end] = [RENAMED.get(label, label)] * (end - start)
    skipped = tokens.marker_length(text)
    parts = tokens.split(text[skipped:])
    starts = list(accumulate(map(len, parts), initial=skipped))[1:-1:2]
    return Example([tokens.tidy(f"|{part}|")[1:-1] or part for part in parts], [labels[at] for at in starts], work)


def from_labelled(row: Row) -> Example:
    """An example in this model's conventions, which tell volume from issue, and pages from a book's extent."""
    example = from_spans(row["text"], row["spans"], row["id"])
    for field, start, end in list(example.runs()):
        if field == "volume" and row["source"].startswith("anystyle"):
            _separate_issue(example, start, end)
        elif field == "pages" and end - start == 1 and EXTENT.match("".join(example.parts[2 * end :])):
            example.fields[start] = "extent"
    return example


def _separate_issue(example: Example, start: int, end: int) -> None:
    words = [word.lower() for word in example.parts[1::2]]
    field = "issue" if start and words[start - 1] in ISSUE_CUES else "volume"
    for at in range(start, end):
        gap = example.parts[2 * at]
        if words[at] in ISSUE_CUES or (
            at > start and re.search(r"[(,./:]", gap) and example.fields[at - 1] == "volume"
        ):
            field = "issue"
        is_year = at > start and re.fullmatch(r"(?:19|20)\d\d", words[at]) and "date" not in example.fields
        example.fields[at] = OTHER if words[at] in NUMBER_CUES else "date" if is_year else field
