"""References that are cited in footnotes or endnotes, among remarks."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from extraction.bibliography.classifier import classify
from extraction.bibliography.entries import DATED, Entry, ReferenceList
from extraction.bibliography.layout import same_column
from extraction.bibliography.numbering import read_marker
from extraction.bibliography.repeats import CITED_BEFORE, SAME_WORK
from extraction.cleaning import join_lines
from extraction.lines import Line

POINTER = re.compile(
    r"(?:^|(?<=[ (]))(?:[Ss]ee(?: also| generally)?|[Cc]f\.|[Vv]gl\.|[Ss]iehe|[Zz]it(?:\.|iert) nach|[Qq]uoted in"
    r"|[Сс]м\.|[Цц]ит\. по)"
    r"(?:,? (?:e\.g\.|for example|auch|dazu|hierzu|etwa|z\. ?B\.|u\. ?a\.|также|например"
    r"|напр\.|подробнее|об этом))*[,:]* (?=[^\Wa-zа-я]|ibid|ebd|там)"
)
NOTES_HEADING = re.compile(r"(?:end|foot)?notes|anmerkungen|примечания|сноски", re.IGNORECASE)
SMALLER = 0.8  # points below the size of the text


def _footnote_lines(lines: Sequence[Line]) -> Iterator[list[int]]:
    """For each page, the small lines that stand below the text."""
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    small = sizes.most_common(1)[0][0] - SMALLER
    for _, page in groupby(range(len(lines)), lambda index: lines[index].page):
        indices = list(page)
        text = [lines[index] for index in indices if lines[index].size > small and len(lines[index].text) > 30]
        for is_small, group in groupby(indices, lambda index: lines[index].size <= small):
            run = list(group)
            last = lines[run[-1]]
            if is_small and not any(line.top > last.top and same_column(last, line) for line in text):
                yield run


def _endnote_lines(lines: Sequence[Line]) -> Iterator[list[int]]:
    headings = [at for at, line in enumerate(lines) if len(line.text) < 15 and NOTES_HEADING.fullmatch(line.text)]
    if headings:
        notes = range(headings[-1] + 1, len(lines))
        yield list(range(notes.start, next((at for at in notes if lines[at].bold), notes.stop)))


def find_notes(lines: Sequence[Line]) -> ReferenceList:
    """Notes are numbered through the document, or from 1 on each page."""
    notes: dict[int, Entry] = {}
    number = 0
    for run in (*_footnote_lines(lines), *_endnote_lines(lines)):
        note = None
        for index in run:
            line, marker = lines[index], read_marker(lines[index].text)
            is_raised = bool(line.superscripts) and line.superscripts[0][0] == 0
            if marker and (is_raised or marker.number in (number + 1, number + 2) or (marker.number == 1 and not note)):
                number = marker.number
                note = notes[index] = Entry(line.text[marker.length :], [index], number)
            elif note:
                note.lines.append(index)
    for note in notes.values():
        own = [lines[index] for index in note.lines]
        note.text = join_lines([note.text, *(line.text for line in own[1:])], own)
    return ReferenceList(list(notes.values()))


def _leans_back(text: str) -> bool:
    return bool(SAME_WORK.match(text) or CITED_BEFORE.search(text))


def _pieces(note: str) -> Iterator[str]:
    """A semicolon parts two citations once the first has its year."""
    for passage in POINTER.split(note):
        piece = ""
        for part in passage.split("; "):
            piece = f"{piece}; {part}" if piece else part
            if DATED.search(piece) or _leans_back(piece):
                yield piece.strip()
                piece = ""


def reads_like_notes(found: ReferenceList) -> bool:
    if found.heading or not found.style:
        return False
    remarks = sum(bool(POINTER.search(text)) or (len(text) > 150 and not DATED.search(text)) for text in found.texts)
    return remarks > 0.2 * len(found.entries)


def citations_in(notes: ReferenceList) -> ReferenceList:
    """An entry for each work that the notes cite; remarks are left out."""
    pieces = [replace(note, text=piece) for note in notes.entries for piece in _pieces(note.text)]
    if not pieces:
        return ReferenceList()
    scores = classify([piece.text for piece in pieces]).citation_like
    cited = [piece for piece, score in zip(pieces, scores, strict=True) if score > 1 or _leans_back(piece.text)]
    return replace(notes, entries=cited)
