"""The title finaliser: the best run of lines in one type, and its twin in the other script."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from extraction.cleaning import join_lines
from extraction.header.model import Labelled
from extraction.header.words import is_cyrillic
from extraction.lines import Line

MOST_LINES = 8
LONGEST = 500
_NOTE_MARK = re.compile(r"(?:\s*[*∗†‡☆★⋆✩]+\)?)+$|(?<=[а-яА-Я]{3})\d\)?$")
_LABEL = re.compile(r"^(?:title|(?:на )?тем[ау](?: работы| диссертации| вкр)?)\s*:\s*|^на тему\s+", re.IGNORECASE)


@dataclass(slots=True)
class Title:
    text: str
    span: range
    score: float


def title_text(lines: Sequence[Line]) -> str:
    texts = [line.text for line in lines]
    if (marks := lines[-1].superscripts) and marks[-1][1] >= len(texts[-1].rstrip(") ")):
        texts[-1] = texts[-1][: marks[-1][0]]
    text = _NOTE_MARK.sub("", _LABEL.sub("", join_lines(texts)[:LONGEST])).strip(" _")
    if not re.search(r"\b\w{1,2}\.$|\.\.$", text):
        text = text.removesuffix(".")
    if text[:1] in ("«", "“", '"') and text[-1] in '»”"' and not re.search(r'^[^«“]*[»”"]', text[1:-1]):
        text = text[1:-1] if text.count("«") == text.count("»") else text[1:]
    return text.strip()


def _best_run(labelled: Labelled, scores: Sequence[float]) -> range:
    """Grows the best line into a run: a line set in the same block needs less evidence than one set apart."""
    lines, blocks = labelled.lines, labelled.blocks
    start = end = max(range(len(scores)), key=scores.__getitem__)

    def joins(inside: int, outside: int) -> bool:
        if not 0 <= outside < len(lines) or lines[inside].page != lines[outside].page or end - start >= MOST_LINES:
            return False
        a, b = lines[inside], lines[outside]
        if min(len(a.text), len(b.text)) > 25 and is_cyrillic(a.text) != is_cyrillic(b.text):
            return False
        if scores[outside] < labelled.scores["author"][outside]:
            return False
        same_type = blocks[inside] == blocks[outside] and a.bold == b.bold and a.size > 0
        return scores[outside] > (-0.6 if same_type else 0)

    while joins(start, start - 1):
        start -= 1
    while joins(end, end + 1):
        end += 1
    return range(start, end + 1)


def find_title(labelled: Labelled, cyrillic: bool | None = None) -> Title:
    """The likeliest title, or the likeliest in the given script."""
    scores = [
        score if cyrillic in (None, score > -1 and is_cyrillic(line.text)) and score > -1 else score - 10
        for line, score in zip(labelled.lines, labelled.scores["title"], strict=True)
    ]
    span = _best_run(labelled, scores)
    return Title(title_text(labelled.lines[span.start : span.stop]), span, max(scores[i] for i in span))
