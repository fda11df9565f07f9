"""Finds the places where a title and a byline open a paper."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from extraction.header.authors import find_authors
from extraction.header.front import has_words
from extraction.header.model import LineModel
from extraction.header.titles import Title, find_title
from extraction.header.words import BIT, describe, has
from extraction.lines import Line
from extraction.record import Name

BEFORE, AFTER = 12, 22  # lines around a byline that the model is shown
CLEAR = 2.5
_CAPITAL = "[A-ZА-ЯЁÀ-Þ]"
_STARTS_WITH_NAME = re.compile(
    rf"(?:© ?(?:\d{{4}} ?(?:г\.)?,? ?)?|[Bb]y )?(?:{_CAPITAL}[a-z]?\. ?-?{_CAPITAL}|{_CAPITAL}[a-zа-я]+{_CAPITAL}\."
    rf"|{_CAPITAL}[\w'’-]+[\d*,]* (?:(?:van|von|de|der) )*{_CAPITAL}(?:\.|[\w'’-]+ ?(?:$|[,*∗†(]|and |и |{_CAPITAL})))"
)
_NAME_TRAITS = BIT["initials"] | BIT["given"] | BIT["surname"] | BIT["patronymic"]
_NOT_BYLINE = re.compile(r"//|\. ?\. ?\.|…|(?<!© )(?<!©)\b(?:19|20)\d\d\b|[=\[]")
NOT_TITLE = re.compile(
    r"\[?\d{1,2}[.\]] |(?i:(?:список )?литератур[аы]|references|содержание|contents|(?:сведения|информация) об авторах?"
    r"|about the authors?|редакционная коллегия|editorial board|главный редактор|оргкомитет\w*)\W*$"
)
_CONTENTS = re.compile(r"(?:\. ?){4}|…|[^\W\d]{2}\W? \d{1,3}$")


@dataclass(slots=True)
class Opening:
    start: int  # the first line of the title or byline
    end: int  # the line after them
    title: Title
    title_line: Line
    authors: list[Name]
    score: float


def _may_be_byline(lines: Sequence[Line], index: int) -> bool:
    line = lines[index]
    if len(line.text) > 300 or not _STARTS_WITH_NAME.match(line.text) or _NOT_BYLINE.search(line.text):
        return False
    words = line.text.split()[:5]
    named = any(describe(word) & _NAME_TRAITS for word in words) or all(has(word, "unknown_capital") for word in words)
    prose = sum(word.islower() and len(word) > 3 for word in words[:4]) > 1 and "," not in line.text[:35]
    # A line that carries on a sentence or an entry only happens to start with a name.
    above = lines[index - 1]
    runs_on = (
        index > 0
        and above.page == line.page
        and line.bottom > 0
        and len(above.text) > 45
        and set_alike(above, line)
        and above.italic == line.italic
        and abs(above.right - line.right) < 3
    )
    return named and not prose and not runs_on


def set_alike(above: Line, line: Line) -> bool:
    if abs(above.size - line.size) > 0.5 or above.bold != line.bold or above.text.isupper() != line.text.isupper():
        return False
    return line.top - above.top < 1.9 * line.size if line.bottom else not line.after_blank and len(above.text) < 200


def _possible_starts(lines: Sequence[Line], byline: int, floor: int) -> list[int]:
    """Where the header may start: at the block above the byline, at the byline, or two blocks above."""
    starts = []
    for index in range(byline - 1, max(byline - BEFORE, floor) - 1, -1):
        if lines[index].page != lines[byline].page:
            break
        first = index == floor or lines[index - 1].page != lines[index].page
        if has_words(lines[index]) and (first or not set_alike(lines[index - 1], lines[index])):
            starts.append(index)
    return [*starts[:1], byline, *starts[1:2]]


def _opening_at(lines: Sequence[Line], start: int, index: int, model: LineModel) -> Opening | None:
    """Shows the model the lines from `start` on as a first page, with a byline supposed at `index`."""
    page = lines[index].page
    shown = [i for i in range(start, min(index + AFTER, len(lines))) if has_words(lines[i])]
    if index not in shown:
        return None
    labelled = model.label([lines[i] for i in shown])
    byline = shown.index(index)
    if labelled.scores["author"][byline] < -0.3:
        return None
    title = find_title(labelled, before=byline + 10)
    if title.score < -0.6 or byline in title.span or labelled.lines[title.span.start].page != page:
        return None
    if not title.text or title.text[0].islower() or NOT_TITLE.match(title.text):
        return None
    listed = sum(bool(_CONTENTS.search(line.text)) for line in labelled.lines[min(byline, title.span.start) :])
    authors = find_authors(labelled, title)
    if not authors or listed > 2 + len(shown) // 20:
        return None
    start, end = min(index, shown[title.span.start]), max(index, shown[title.span[-1]]) + 1
    score = title.score + labelled.scores["author"][byline]
    return Opening(start, end, title, labelled.lines[title.span.start], authors, score)


def find_openings(lines: Sequence[Line], model: LineModel, floor: int = 0) -> Iterator[Opening]:
    """In order, and in linear time: the model sees only the surroundings of lines that start with a name."""
    for index in range(floor, len(lines)):
        if index < floor or not _may_be_byline(lines, index):
            continue
        best = None
        for start in _possible_starts(lines, index, floor):
            opening = _opening_at(lines, start, index, model)
            if opening and (not best or opening.score > best.score):
                best = opening
            if best and best.score > CLEAR:
                break
        if best:
            floor = best.end
            yield best
