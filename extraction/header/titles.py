"""The title finaliser: the best run of lines in one type, and its twin in the other script."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from extraction.cleaning import join_lines
from extraction.header.languages import is_cyrillic, language_of
from extraction.header.model import Labelled
from extraction.header.words import has
from extraction.lines import Line

MOST_LINES = 8
LONGEST = 500
_ASIDE = re.compile(r"\((?:на примере|на материале|по материалам|по данным|к \d+-летию|a case study)", re.IGNORECASE)
_NOTE_MARK = re.compile(
    r"(?:[\s,]{0,2}[*∗†‡§¶☆★⋆✩]\)?)+$|(?<=[а-яА-Я]{3})\d\)?$|(?<=[^\W\d¹²³⁴-⁹⁰]{3})(?:[ ,]?[¹²³⁴-⁹⁰])+[)⁾]?$"
)
_JOURNAL = re.compile(r"(?i)\b(?:journal of|transactions on|вестник|известия|журнал)\b")
_LABEL = re.compile(
    r"^(?:title|(?:original|research|review) (?:article|paper)"
    r"|(?:на )?тем[ау](?: работы| диссертации| вкр)?)\s*:\s*|^на тему\s+",
    re.IGNORECASE,
)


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
    text = _NOTE_MARK.sub("", _LABEL.sub("", join_lines(texts, lines)[:LONGEST])).strip(" _")
    if not re.search(r"\b\w{1,2}\.$|\.\.$", text):
        text = text.removesuffix(".")
    if text[:1] in ("«", "“", '"') and text[-1] in '»”"' and not re.search(r'^[^«“]*[»”"]', text[1:-1]):
        text = text[1:-1] if text.count("«") == text.count("»") else text[1:]
    return text.strip()


def _runs_on(upper: str, lower: str) -> bool:
    """Whether the words show that a phrase is broken across two lines."""
    last = upper.rpartition(" ")[2]
    return has(last, "function") or last[-1:] in ",:" or (lower[0].islower() and lower != "by")


def _joins(labelled: Labelled, inside: int, outside: int) -> bool:
    """Whether the line next to a title's line belongs to it. One in the same block needs less evidence."""
    a, b = labelled.lines[inside], labelled.lines[outside]
    score, precedes = labelled.scores["title"][outside], outside < inside
    same_block = labelled.blocks[inside] == labelled.blocks[outside]
    upper, lower = (b.text, a.text) if precedes else (a.text, b.text)
    if same_block and upper.endswith("-"):
        return True
    if is_cyrillic(a.text) != is_cyrillic(b.text):
        # A few Latin words in a Russian title are a term or a species; more are the English title.
        latin = b.text if is_cyrillic(a.text) else a.text
        if not same_block or (latin.count(" ") > 3 and latin[0] != "("):
            return False
    # A subtitle in smaller type may follow; what precedes in smaller type is a rubric, and huge type a watermark.
    if a.page != b.page or (precedes and b.size < 0.9 * a.size) or b.size > 1.7 * a.size:
        return False
    if not precedes and _ASIDE.match(lower):
        return True
    same_type = same_block and a.bold == b.bold and a.size > 0
    if score < labelled.scores["author"][outside] + (-0.5 if same_type else 0.6):
        return False
    if abs(a.size - b.size) < 0.5 and a.bold == b.bold and _runs_on(upper, lower):
        return score > -1
    if same_type:
        return score > -0.6
    return score > (0.5 if precedes and (a.bold != b.bold or not a.size) else 0)


def _grown(labelled: Labelled, best: int) -> range:
    start = end = best
    while start > 0 and end - start < MOST_LINES and _joins(labelled, start, start - 1):
        start -= 1
    while end + 1 < len(labelled.lines) and end - start < MOST_LINES and _joins(labelled, end, end + 1):
        end += 1
    return range(start, end + 1)


def _standing(labelled: Labelled, span: range) -> float:
    """A title stands next to its byline, and a journal's name in large type is no title."""
    beside = [
        *labelled.scores["author"][max(span.start - 1, 0) : span.start],
        *labelled.scores["author"][span.stop :][:1],
    ]
    masthead = len(span) < 3 and _JOURNAL.search(labelled.lines[span.start].text)
    return 0.6 * (max(beside, default=0) > 0.5) - 0.8 * bool(masthead)


def find_title(labelled: Labelled, cyrillic: bool | None = None, before: int | None = None) -> Title:
    """The likeliest title: in the given script and starting before the given line, if those are given."""
    scores = labelled.scores["title"]
    ranked = sorted(range(len(scores))[:before], key=scores.__getitem__, reverse=True)
    spans: dict[range, int] = {}
    for index in ranked[:12]:
        rival = not spans or scores[index] > scores[ranked[0]] - 1.2
        if rival and cyrillic in (None, is_cyrillic(labelled.lines[index].text)) and not any(index in s for s in spans):
            spans[_grown(labelled, index)] = index
    if not spans:
        return Title("", range(0), -10)
    span = max(spans, key=lambda span: scores[spans[span]] + _standing(labelled, span))
    best = spans[span]
    lines = labelled.lines[span.start : span.stop]
    for cut in range(1, len(lines)):
        if labelled.blocks[span[cut]] != labelled.blocks[span[cut - 1]]:
            first, second = title_text(lines[:cut]), title_text(lines[cut:])
            if min(first.count(" "), second.count(" ")) > 3 and language_of(first) != language_of(second):
                return Title(first, span, scores[best], second)
            if lines[cut].size < 0.9 * lines[0].size and first[-1:].isalnum() and second[:1].isupper():
                return Title(f"{first}: {second}", span, scores[best])
    return Title(title_text(lines), span, scores[best])
