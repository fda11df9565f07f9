"""The title finaliser: the best run of lines in one type, and its twin in the other script."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from extraction.cleaning import join_lines
from extraction.header.languages import is_cyrillic, language_of
from extraction.header.model import Labelled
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
    translation: str = ""  # printed directly below, in the same script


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


def _grown(labelled: Labelled, best: int) -> range:
    """Grows the best line into a run: a line set in the same block needs less evidence than one set apart."""
    lines, blocks, scores = labelled.lines, labelled.blocks, labelled.scores["title"]
    start = end = best

    def joins(inside: int, outside: int) -> bool:
        if not 0 <= outside < len(lines) or lines[inside].page != lines[outside].page or end - start >= MOST_LINES:
            return False
        a, b = lines[inside], lines[outside]
        if lines[min(inside, outside)].text.endswith("-") and blocks[inside] == blocks[outside]:
            return True
        if min(len(a.text), len(b.text)) > 25 and is_cyrillic(a.text) != is_cyrillic(b.text):
            return False
        if outside < inside and b.size < 0.9 * a.size:
            return False  # a subtitle in smaller type may follow, but what precedes in smaller type is a rubric
        if scores[outside] < labelled.scores["author"][outside]:
            return False
        same_type = blocks[inside] == blocks[outside] and a.bold == b.bold and a.size > 0
        return scores[outside] > (-0.6 if same_type else 0)

    while joins(start, start - 1):
        start -= 1
    while joins(end, end + 1):
        end += 1
    return range(start, end + 1)


def find_title(labelled: Labelled, cyrillic: bool | None = None, before: int | None = None) -> Title:
    """The likeliest title: in the given script and starting before the given line, if those are given."""
    scores = labelled.scores["title"]
    ranked = sorted(range(len(scores))[:before], key=scores.__getitem__, reverse=True)
    best = next((index for index in ranked[:12] if cyrillic in (None, is_cyrillic(labelled.lines[index].text))), None)
    if best is None:
        return Title("", range(0), -10)
    span = _grown(labelled, best)
    lines = labelled.lines[span.start : span.stop]
    for cut in range(1, len(lines)):
        if labelled.blocks[span[cut]] != labelled.blocks[span[cut - 1]]:
            first, second = title_text(lines[:cut]), title_text(lines[cut:])
            if min(first.count(" "), second.count(" ")) > 3 and language_of(first) != language_of(second):
                return Title(first, span, scores[best], second)
            if lines[cut].size < 0.9 * lines[0].size and first[-1:].isalnum() and second[:1].isupper():
                return Title(f"{first}: {second}", span, scores[best])
    return Title(title_text(lines), span, scores[best])
