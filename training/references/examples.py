"""Training examples: a tokenised reference with a field for each word."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import accumulate, groupby, takewhile
from zlib import crc32

from extraction.references import tokens
from extraction.references.cues import CLASSES
from extraction.references.tagger import OTHER
from training.data_files import Row

FOLDS = 5
RENAMED = {"marker": OTHER} | dict.fromkeys(("doi", "url", "isbn", "arxiv"), "link")
ISSUE_CUES = {*CLASSES["issue"].split(), "n", "h"} - {"suppl", "supplement"}
NUMBER_CUES = {*ISSUE_CUES, *CLASSES["volume"].split(), *CLASSES["pages"].split()}
EDITION_CUE = re.compile(r"[eé]dn?|[eé]dition|aufl|auflage|изд", re.IGNORECASE)
EDITION = re.compile(rf"\d\d?(?:st|nd|rd|th|e)|.{{1,25}}\b(?:{EDITION_CUE.pattern})", re.IGNORECASE)
EXTENT = re.compile(r" ?(?:с|c|pp?|pages|S|стр|Seiten)\b(?!\W*\d)")


@dataclass
class Example:
    parts: tokens.Parts
    fields: list[str]
    fold: int  # the part of the lexicon that its words go into, and that is hidden when it is trained on

    def runs(self) -> Iterator[tuple[str, int, int]]:
        start = 0
        for field, words in groupby(self.fields):
            end = start + len(list(words))
            yield field, start, end
            start = end

    def text(self, start: int, end: int) -> str:
        return "".join(self.parts[2 * start + 1 : 2 * end])


def fold_of(work: str) -> int:
    return crc32(work.encode()) % FOLDS


def from_spans(text: str, spans: Iterable[tuple[int, int, str]], fold: int) -> Example:
    labels = [OTHER] * len(text)
    for start, end, label in spans:
        labels[start:end] = [RENAMED.get(label, label)] * (end - start)
    skipped = tokens.marker_length(text)
    parts = tokens.split(text[skipped:])
    starts = list(accumulate(map(len, parts), initial=skipped))[1:-1:2]
    fields = [labels[at] for at in starts]
    head = len(list(takewhile(lambda field: field == fields[0], fields)))
    if "title" in fields and fields[0] in ("editor", "publisher", "institution") and "author" not in fields:
        fields[:head] = ["author"] * head  # whoever heads a reference; the cue of editors is read afterwards
    return Example([tokens.tidy(f"|{part}|")[1:-1] or part for part in parts], fields, fold)


def from_labelled(row: Row) -> Example:
    """An example in this model's conventions, which tell volume from issue, and pages from a book's extent."""
    example = from_spans(row["text"], row["spans"], fold_of(row["id"]))
    for field, start, end in list(example.runs()):
        if field == "volume" and row["source"].startswith("anystyle"):
            _separate_issue(example, start, end)
        elif field == "pages" and end - start == 1 and EXTENT.match("".join(example.parts[2 * end :])):
            example.fields[start] = "extent"
        elif field in ("note", "edition") and EDITION.fullmatch(example.text(start, end)):
            has_cue = end < len(example.fields) and EDITION_CUE.fullmatch(example.text(end, end + 1))
            example.fields[start : end + bool(has_cue)] = ["edition"] * (end + bool(has_cue) - start)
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
        is_year = end - start > 1 and re.fullmatch(r"(?:19|20)\d\d", words[at]) and "date" not in example.fields
        example.fields[at] = OTHER if words[at] in NUMBER_CUES else "date" if is_year else field
