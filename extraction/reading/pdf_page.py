"""The lines of one PDF page, in the order in which the file stores them.

PDFium gives a page's text in one call. Every further call costs time, so only a few characters of a line are measured.
"""

import ctypes
import math
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

import pypdfium2
import pypdfium2_raw as pdfium

from extraction.lines import Line
from extraction.reading.characters import LOWER, RAISE
from extraction.reading.pdf_text import NOTHING, page_text

HYPHEN = "\ufffe"  # PDFium's hyphen at the end of a line, which no line break follows
BLANK = f" \xa0\t{NOTHING}"
BOLD = re.compile(r"bold|black|heavy|demi|medi(?!um)|cmbx|sfbx|cmb10|[-.]bd?i?(?:\+\w+)?$|-bd|-sb", re.IGNORECASE)
ITALIC = re.compile(r"ital|obli|cmti|sfti|cmsl|[-.]b?i(?:\+\w+)?$|it$", re.IGNORECASE)
ITALIC_FLAG, BOLD_FLAG = 1 << 6, 1 << 18

# Where a superscript could be: only these characters are measured.
CITATION_MARK = re.compile(
    r"[0-9](?:(?<=[^\W\d_]{2}\d)|(?<=[^\d\s][.,;:)”»]\d)|(?<=[a-z%)][a-z.,] \d)|(?<=[\d%)][.,]\d)|(?<=^\d))"
    r"\d*(?:[,–−-] ?\d+)*"
)
FRONT_MARK = re.compile(
    r"\[\w(?:, ?\w)*\]|\d+(?:[–-]\d+)?|[*∗†‡§¶#]+|\b[a-z](?= ?[A-ZА-Я])"
    r"|(?:[a-z]|I[DIV]*)(?= ?[,*∗†‡;\d]| and | & | [A-ZА-Я]|\W*$)"
)
NOTE_SIGNS = "0123456789*∗†‡§¶#"
LONGEST_NOTE_MARKS = 10  # characters
IN_FORMULA = re.compile(r"(?:\b[A-Za-zα-ωℝℂ𝐀-𝟋]|\b10|\b[cmkскмд]?[mм]|[(−+=/]) ?\d*$")  # before a power, say
DIAGONAL = 0.25  # a slope
CAPITALISED = re.compile(" [^a-zа-я]")
LARGEST_PROSE = 12.5
# Where PDFium may miss a narrow space, at a change of font: "Science215", "Yu Yet al.2014".
GLUED = [re.compile(r"[A-Z0-9](?:(?<=[a-z]{2}.)|(?<=[a-z]\.\d))"), re.compile("et al(?<=[A-Z]et al)")]
NARROWEST_SPACE = 0.13  # in sizes
SMALLEST_TYPE = 2.0  # bitmap fonts report a size near zero
CHARACTER_WIDTH = 0.5  # in sizes
LEAST_COLUMN_ROWS, LEAST_COLUMN_CHARACTERS = 6, 25


def _unchecked(function: Any, result: Any = ctypes.c_int) -> Callable[..., Any]:
    """The same C function without ctypes' conversion of each argument, which takes most of a call's time."""
    bare = ctypes.CFUNCTYPE(result)(ctypes.cast(function, ctypes.c_void_p).value or 0)
    bare.argtypes = None  # type: ignore[assignment]
    return bare


_get_origin = _unchecked(pdfium.FPDFText_GetCharOrigin)
_get_box = _unchecked(pdfium.FPDFText_GetLooseCharBox)
_get_matrix = _unchecked(pdfium.FPDFText_GetMatrix)
_get_size = _unchecked(pdfium.FPDFText_GetFontSize, ctypes.c_double)
_get_font = _unchecked(pdfium.FPDFText_GetFontInfo)


@lru_cache(maxsize=1024)
def _style(name: bytes, flags: int) -> tuple[str, bool, bool]:
    font = re.sub(r"^[A-Z]{6}\+", "", name.decode("latin-1"))
    return font, bool(flags & BOLD_FLAG or BOLD.search(font)), bool(flags & ITALIC_FLAG or ITALIC.search(font))


class PageReader:
    """Its lines are raw: their text has control characters, and RAISE and LOWER around superscripts."""

    def __init__(self, page: pypdfium2.PdfPage, number: int, is_front: bool) -> None:
        text_page, rotation = page.get_textpage(), page.get_rotation()
        self.owner = text_page  # keeps the handle below open
        self.text_page, self.number = text_page.raw, number
        self.is_front = is_front
        left, bottom, right, top = page.get_bbox()
        # Of each rotation: the box sides that become left and right, and how they and the baseline are mapped.
        self.sides, self.x_sign, self.x_shift, self.y_sign, self.y_shift = {
            0: ((0, 2), 1, -left, -1, top),
            90: ((3, 1), 1, -bottom, 1, -left),
            180: ((2, 0), -1, right, 1, -bottom),
            270: ((1, 3), -1, top, -1, right),
        }[rotation]
        self.box, self.matrix = (ctypes.c_float * 4)(), (ctypes.c_float * 6)()
        self.x, self.y = (ctypes.c_double * 1)(), (ctypes.c_double * 1)()
        self.across = self.x if rotation % 180 else self.y
        self.font_name, self.font_flags = ctypes.create_string_buffer(128), (ctypes.c_int * 1)()
        self.font_room = ctypes.c_ulong(len(self.font_name))
        self.text = page_text(text_page)
        self.lost_spaces = [
            at.start() for place in GLUED for at in place.finditer(self.text) if self._is_gap(at.start())
        ]
        self.sizes_are_guessed = False

    def _baseline(self, index: int) -> float:
        _get_origin(self.text_page, index, self.x, self.y)
        return self.y_shift + self.y_sign * self.across[0]

    def _side(self, index: int, side: int) -> float:
        _get_box(self.text_page, index, self.box)
        return self.x_shift + self.x_sign * self.box[self.sides[side]]

    def _is_gap(self, index: int) -> bool:
        return self._side(index, 0) - self._side(index - 1, 1) > NARROWEST_SPACE * max(self._size(index), 8)

    def _size(self, index: int) -> float:
        _get_matrix(self.text_page, index, self.matrix)
        return abs(_get_size(self.text_page, index)) * math.hypot(self.matrix[2], self.matrix[3])

    def _typical_character(self, start: int, end: int) -> int:
        """One near the middle, inside a word if possible: marks and symbols have other type."""
        text, middle = self.text, (start + end) // 2
        for index in range(middle, min(middle + 12, end - 1)):
            if text[index : index + 3].isalpha():
                return index
        return start if text[middle] == " " else middle

    def _note_marks(self, start: int, end: int, limit: float, size: float) -> int:
        """Where the raised marks that end a heading begin; `end` if it has none."""
        first = end
        for index in range(end - 1, max(start, end - LONGEST_NOTE_MARKS), -1):
            if self.text[index] in " ,)":
                continue
            if self.text[index] not in NOTE_SIGNS or not limit - size < self._baseline(index) < limit:
                break
            if self.text[index].isdigit() and IN_FORMULA.search(self.text, max(start, index - 5), index):
                break
            first = index
        return first

    def _line(self, start: int, end: int) -> Line:
        typical = self._typical_character(start, end)
        size = self._size(typical)
        if not self.text[typical : typical + 3].isalpha():  # bylines and formulas are thick with small type
            between = (start + typical) // 2
            size, typical = max((size, typical), (self._size(start), start), (self._size(between), between))
        baseline = self._baseline(typical)
        left, right = self._side(start, 0), self._side(end - 1, 1)
        if size < SMALLEST_TYPE:
            size, self.sizes_are_guessed = abs(right - left) / (end - start) / CHARACTER_WIDTH, True
        _get_font(self.text_page, typical, self.font_name, self.font_room, self.font_flags)
        text = self.text[start:end]
        limit = baseline - 0.18 * size
        may_be_header = self.is_front and (
            size > LARGEST_PROSE or 3 * len(CAPITALISED.findall(text)) >= text.count(" ")
        )
        marks = FRONT_MARK if may_be_header else CITATION_MARK
        insertions = {at - start: " " for at in self.lost_spaces if start < at < end} if self.lost_spaces else {}
        for match in marks.finditer(text):
            if limit - size < self._baseline(start + match.start()) < limit:
                insertions[match.start()] = LOWER + RAISE if insertions.get(match.start()) == LOWER else RAISE
                insertions[match.end()] = LOWER
        font, bold, italic = _style(self.font_name.value, self.font_flags[0])
        # A paper in a volume may start on any page, so any heading may be a title.
        if (bold or size > LARGEST_PROSE or text.isupper()) and text[(stop := len(text.rstrip(")"))) - 1] in NOTE_SIGNS:
            first = self._note_marks(start, start + stop, limit, size) - start
            if first < stop:
                insertions = {at: mark for at, mark in insertions.items() if at < first} | {first: RAISE, stop: LOWER}
        for at in sorted(insertions, reverse=True):
            text = text[:at] + insertions[at] + text[at:]
        top, bottom = baseline - 0.8 * size, baseline + 0.2 * size
        return Line(text, self.number, left, right, top, bottom, round(size, 1), font, bold, italic)

    def _spans(self) -> Iterator[tuple[int, int]]:
        position = 0
        rows = self.text.replace("\r\n", f" {HYPHEN}").split(HYPHEN)
        self.text = self.text.replace(HYPHEN, "-")
        for row in rows:
            start, position = position, position + len(row) + 1
            if visible := row.strip(BLANK):
                hyphenated = self.text[position - 1 : position] == "-"
                start += row.index(visible[0])
                yield start, position if hyphenated else start + len(visible)

    def _gutter(self, start: int, end: int, line: Line, middle: float) -> int | None:
        """Where a wide gap crosses the middle of the page, the first character after it."""
        if line.right < middle + line.size or line.left > middle - line.size:
            return None
        low, high = start + 1, end - 1
        while low < high:
            half = (low + high) // 2
            low, high = (half + 1, high) if self._side(half, 0) < middle else (low, half)
        before = start + len(self.text[start:low].rstrip(" "))
        after = end - len(self.text[low:end].lstrip(" "))
        return after if self._side(after, 0) - self._side(before - 1, 1) > line.size else None

    def _apart(self, spans: list[tuple[int, int]], lines: list[Line]) -> list[Line]:
        """Two columns that the file stores row by row come as one line a row; this parts them."""
        long = [at for at, (start, end) in enumerate(spans) if end - start > 3 * LEAST_COLUMN_CHARACTERS]
        if len(long) < LEAST_COLUMN_ROWS:
            return lines
        middle = (min(lines[at].left for at in long) + max(lines[at].right for at in long)) / 2
        if not any(self._gutter(*spans[at], lines[at], middle) for at in long[len(long) // 2 :: len(long) // 3]):
            return lines
        cuts = {at: cut for at, span in enumerate(spans) if (cut := self._gutter(*span, lines[at], middle))}
        halves = {
            at: (self._line(start, start + len(self.text[start:cut].rstrip(" "))), self._line(cut, end))
            for at, cut in cuts.items()
            for start, end in [spans[at]]
        }
        prose = sum(_is_prose(left) and _is_prose(right) for left, right in halves.values())
        if prose < max(LEAST_COLUMN_ROWS, 0.4 * len(halves)):
            return lines  # a table
        first, last = min(cuts), max(cuts)
        while last + 1 < len(lines) and 0 < lines[last + 1].top - lines[last].top < 3 * lines[last].size:
            last += 1
        parted = [half for at in range(first, last + 1) for half in halves.get(at, [lines[at]])]
        return [*lines[:first], *sorted(parted, key=lambda line: line.left >= middle), *lines[last + 1 :]]

    def fragments(self) -> list[Line]:
        spans, lines = [], []
        for span in self._spans():
            line = self._line(*span)
            along, up = abs(self.matrix[0]), abs(self.matrix[1])
            if not DIAGONAL * along < up < along / DIAGONAL:  # a watermark
                spans.append(span)
                lines.append(line)
        return self._apart(spans, lines)


def _is_prose(line: Line) -> bool:
    dense = line.right - line.left < 0.65 * line.size * len(line.text)
    return dense and sum(map(str.isalpha, line.text)) >= LEAST_COLUMN_CHARACTERS
