"""The author and affiliation finalisers."""

import re
from collections.abc import Iterator, Sequence

from anyascii import anyascii
from rapidfuzz import fuzz

from extraction.cleaning import join_lines
from extraction.header.codes import CITE_AS
from extraction.header.languages import is_cyrillic
from extraction.header.model import Labelled
from extraction.header.people import names_in
from extraction.header.titles import Title
from extraction.header.words import has
from extraction.lines import Line
from extraction.record import Name

REACH = 7  # lines between one part of a byline and the next
_MARK = re.compile(r"(?:^|(?<=[,;.] ))(?:\d{1,2}[.)]?|[*†‡]+|[a-h]\)?(?= )) ?(?=[A-ZА-Я])|\0")
_ADDRESS = re.compile(r"(?i:e-?mails?:?\s*)?(?:\{[^{}]*\})?\S*@\S+")
_EDITOR = re.compile(
    r"(?:[\w-]+ ){0,2}(?:editor(?:s|\(s\)|.in.chief)?|reviewers?|редакторы?|рецензенты?) ?(?::|$)"
    r"|(?:edited|reviewed|communicated|recommended) by\b|представлен[ао] (?:академиком|членом)",
    re.IGNORECASE,
)


def _score_needed(byline: Line, line: Line, adjoins: bool) -> float:
    """A line set like the byline needs little evidence to be part of it."""
    if line.italic != byline.italic:
        return 1.0
    if line.bold != byline.bold or abs(line.size - byline.size) > 0.3:
        return 0.6
    if not line.size:
        return 0.1
    return -0.7 if adjoins else -0.5


def find_authors(labelled: Labelled, title: Title, least: float = -0.9) -> list[Name]:
    """The names on the likeliest author line in the title's script, and on the author lines that adjoin it."""
    lines, blocks, scores = labelled.lines, labelled.blocks, labelled.scores["author"]
    cyrillic = is_cyrillic(title.text)

    def weight(index: int) -> float:
        distance = min(abs(index - title.span.start), abs(index - title.span.stop))
        return scores[index] - 0.04 * min(distance, 20)

    cited = {blocks[index] for index, line in enumerate(lines) if line.bottom and CITE_AS.match(line.text)}
    cited -= {blocks[index] for index, score in enumerate(scores) if score > 1}
    candidates = [
        index
        for index, score in enumerate(scores)
        if score > least
        and index not in title.span
        and blocks[index] not in cited
        and is_cyrillic(lines[index].text) == cyrillic
    ]
    for best in sorted(candidates, key=weight, reverse=True)[:3]:
        chosen = {best}
        for side in ([i for i in candidates if i > best], [i for i in reversed(candidates) if i < best]):
            last = best
            for index in side:
                adjoins = abs(index - last) == 1 and blocks[index] == blocks[last]
                if abs(index - last) <= REACH and scores[index] > _score_needed(lines[best], lines[index], adjoins):
                    chosen.add(last := index)
        if names := names_in(lines, sorted(chosen)):
            return names
    return []


def same_first_author(these: Sequence[Name], those: Sequence[Name]) -> bool:
    """In any script and romanisation."""
    a, b = (anyascii(names[0].get("family", "")).lower() if names else "" for names in (these, those))
    return bool(a) and fuzz.ratio(a, b) >= 65


def _continues_credit(labelled: Labelled, index: int) -> bool:
    above, line = labelled.lines[index - 1 : index + 1]
    is_new = _MARK.match(line.text) or line.superscripts or ":" in line.text or labelled.best_field(index) == "title"
    return labelled.blocks[index] == labelled.blocks[index - 1] and not above.text.endswith(".") and not is_new


def _outside_credits(labelled: Labelled) -> Iterator[tuple[int, Line]]:
    """The lines but for those that name the journal's editors and reviewers, who have institutions too."""
    in_credit = False
    for index, line in enumerate(labelled.lines):
        if label := _EDITOR.match(line.text):
            names = line.text[label.end() :].strip(": ")
            in_credit = not names or "," in names  # a name alone is the whole credit
        elif not (in_credit := in_credit and _continues_credit(labelled, index)):
            yield index, line


def find_affiliations(labelled: Labelled, cyrillic: bool) -> list[str]:
    groups: list[list[Line]] = []
    last = -2
    for index, line in _outside_credits(labelled):
        if labelled.scores["affiliation"][index] > 0 and labelled.best_field(index) == "affiliation":
            if index != last + 1 or _MARK.match(line.text):
                groups.append([])
            groups[-1].append(line)
            last = index
    texts = (join_lines((line.without_superscripts("\0") for line in group), group) for group in groups)
    pieces = (piece for text in texts for piece in _MARK.split(_ADDRESS.sub("", text[:4000])))
    named = (piece.strip(" ,;.") for piece in pieces if any(has(word, "organisation") for word in piece.split()))
    return list(dict.fromkeys(piece for piece in named if is_cyrillic(piece) == cyrillic))
