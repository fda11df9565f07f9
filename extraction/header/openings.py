"""Finds the places where a title and a byline open a paper."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from extraction.header.authors import find_authors
from extraction.header.front import has_words
from extraction.header.model import Labelled, LineModel
from extraction.header.titles import Title, find_title
from extraction.lines import Line
from extraction.record import Name

BEFORE, AFTER = 9, 22  # lines around a byline that the model is shown
_CAPITAL = "[A-ZА-ЯЁÀ-Þ]"
_STARTS_WITH_NAME = re.compile(
    rf"(?:© ?(?:\d{{4}} ?(?:г\.)?,? ?)?|[Bb]y )?(?:{_CAPITAL}[a-z]?\. ?-?{_CAPITAL}"
    rf"|{_CAPITAL}[\w'’-]+[\d*,]* (?:(?:van|von|de|der) )*{_CAPITAL}(?:\.|[\w'’-]+ ?(?:$|[,*∗†(]|and |и |{_CAPITAL})))"
)
_NOT_BYLINE = re.compile(r"//|\. ?\. ?\.|…|(?<!© )(?<!©)\b(?:19|20)\d\d\b|[=\[]")
_CONTENTS = re.compile(r"(?:\. ?){4}|…|[^\W\d]{2}\W? \d{1,3}$")


@dataclass(slots=True)
class Opening:
    start: int  # the first line of the title or byline
    end: int  # the line after them
    title: Title
    title_line: Line
    authors: list[Name]
    score: float
    labelled: Labelled


def _may_be_byline(lines: Sequence[Line], index: int) -> bool:
    line = lines[index]
    if len(line.text) > 300 or not _STARTS_WITH_NAME.match(line.text) or _NOT_BYLINE.search(line.text):
        return False
    words = line.text.split()[:4]
    return sum(word.islower() and len(word) > 3 for word in words) < 2 or "," in line.text[:35]


def _opening_at(lines: Sequence[Line], index: int, floor: int, model: LineModel) -> Opening | None:
    page = lines[index].page
    near = range(max(index - BEFORE, floor), min(index + AFTER, len(lines)))
    shown = [i for i in near if lines[i].page >= page and has_words(lines[i])]
    if index not in shown:
        return None
    labelled = model.label([lines[i] for i in shown])
    byline = shown.index(index)
    if labelled.scores["author"][byline] < -0.3:
        return None
    title = find_title(labelled, before=byline + 10)
    if title.score < -0.6 or byline in title.span or labelled.lines[title.span.start].page != page:
        return None
    listed = sum(bool(_CONTENTS.search(line.text)) for line in labelled.lines[min(byline, title.span.start) :])
    authors = find_authors(labelled, title)
    if not authors or listed > 2 + len(shown) // 20:
        return None
    start, end = min(index, shown[title.span.start]), max(index, shown[title.span[-1]]) + 1
    score = title.score + labelled.scores["author"][byline]
    return Opening(start, end, title, labelled.lines[title.span.start], authors, score, labelled)


def find_openings(lines: Sequence[Line], model: LineModel, start: int = 0) -> Iterator[Opening]:
    """In order, and in linear time: the model sees only the surroundings of lines that start with a name."""
    floor = start
    for index in range(start, len(lines)):
        if index >= floor and _may_be_byline(lines, index) and (opening := _opening_at(lines, index, floor, model)):
            floor = opening.end
            yield opening
