"""The lines of one PDF page.

PDFium gives a page's text in one call. Each further call costs about as much as all else that is done to a
line, so only a few characters of each line are measured.
"""

import ctypes
import math
import re
from functools import lru_cache

import pypdfium2_raw as pdfium

from extraction.lines import Line
from extraction.reading.characters import LOWER, RAISE, take_superscripts, tidy

# PDFium writes a line-end hyphen as U+FFFE, with no line break after it.
FRAGMENT = re.compile(r"[^\s\ufffe](?:[^\r\n\ufffe]*[^\s\ufffe])?\ufffe?")
BOLD = re.compile(r"bold|black|heavy|demi|medi(?!um)|cmbx|sfbx|cmb10|[-.]bd?i?(?:\+\w+)?$|-bd|-sb", re.IGNORECASE)
ITALIC = re.compile(r"ital|obli|cmti|sfti|cmsl|[-.]b?i(?:\+\w+)?$|it$", re.IGNORECASE)
ITALIC_FLAG, BOLD_FLAG = 1 << 6, 1 << 18
CITATION_MARK = re.compile(r"\d(?:(?<=[^\W\d_]{2}\d)|(?<=[^\d\s][.,;:)”»]\d)|(?<=[a-z][a-z.,] \d))[\d,–-]*")
FRONT_MARK = re.compile(
    r"\[\w(?:, ?\w)*\]|[\d*∗†‡§¶#]+|(?:[a-z]|I[DIV]*)(?= ?[,*∗†‡;\d]| and | & | [A-ZА-Я]|$)|\b[a-z](?= ?[A-ZА-Я])"
)
LEADING_MARK = re.compile(r"\d{1,3}(?= ?[^\W\d])")


@lru_cache(maxsize=1024)
def _style(name: bytes, flags: int) -> tuple[str, bool, bool]:
    font = re.sub(r"^[A-Z]{6}\+", "", name.decode("latin-1"))
    return font, bool(flags & BOLD_FLAG or BOLD.search(font)), bool(flags & ITALIC_FLAG or ITALIC.search(font))


class PageReader:
    def __init__(self, text_page: object, number: int, height: float, is_front: bool) -> None:
        self.text_page = text_page
        self.number = number
        self.height = height
        self.is_front = is_front
        self.box = pdfium.FS_RECTF()
        self.matrix = pdfium.FS_MATRIX()
        self.x, self.y = ctypes.c_double(), ctypes.c_double()
        self.font_name = ctypes.create_string_buffer(128)
        self.font_flags = ctypes.c_int()
        self.text = self._text()

    def _text(self) -> str:
        """The page's text, with one character for each that PDFium counts."""
        count = pdfium.FPDFText_CountChars(self.text_page)
        if count <= 0:
            return ""
        buffer = (ctypes.c_ushort * (2 * count + 1))()
        length = pdfium.FPDFText_GetText(self.text_page, 0, count, buffer) - 1
        text = ctypes.string_at(buffer, 2 * max(length, 0)).decode("utf-16-le", "surrogatepass")
        if len(text) == count:
            return text
        codes = (pdfium.FPDFText_GetUnicode(self.text_page, index) for index in range(count))
        return "".join("\ufffe" if code == 2 else chr(min(code, 0x10FFFF)) for code in codes)

    def _baseline(self, index: int) -> float:
        pdfium.FPDFText_GetCharOrigin(self.text_page, index, self.x, self.y)
        return self.height - self.y.value

    def _size(self, index: int) -> float:
        pdfium.FPDFText_GetMatrix(self.text_page, index, self.matrix)
        return abs(pdfium.FPDFText_GetFontSize(self.text_page, index)) * math.hypot(self.matrix.c, self.matrix.d)

    def _measure(self, start: int, end: int) -> Line:
        middle = (start + end) // 2
        while self.text[middle].isspace():
            middle += 1
        size, baseline = self._size(middle), self._baseline(middle)
        pdfium.FPDFText_GetFontInfo(self.text_page, middle, self.font_name, 128, self.font_flags)
        pdfium.FPDFText_GetLooseCharBox(self.text_page, start, self.box)
        left = self.box.left
        pdfium.FPDFText_GetLooseCharBox(self.text_page, end - 1, self.box)
        style = _style(self.font_name.value, self.font_flags.value)
        top, bottom = baseline - 0.8 * size, baseline + 0.2 * size
        return Line("", self.number, left, self.box.right, top, bottom, round(size, 1), *style)

    def _mark_superscripts(self, start: int, end: int, line: Line) -> str:
        text = self.text[start:end]
        limit = line.bottom - 0.38 * line.size
        candidates = list((FRONT_MARK if self.is_front else CITATION_MARK).finditer(text))
        if not self.is_front and (leading := LEADING_MARK.match(text)):
            candidates.insert(0, leading)
        for match in reversed(candidates):
            if limit - line.size < self._baseline(start + match.start()) < limit:
                text = f"{text[: match.start()]}{RAISE}{match[0]}{LOWER}{text[match.end() :]}"
        return text

    def lines(self) -> list[Line]:
        lines: list[Line] = []
        for fragment in FRAGMENT.finditer(self.text):
            line = self._measure(*fragment.span())
            line.text = self._mark_superscripts(*fragment.span(), line).replace("\ufffe", "-")
            if lines and _continues(lines[-1], line):
                _append(lines[-1], line)
            else:
                lines.append(line)
        for line in lines:
            line.text = tidy(line.text)
            if RAISE in line.text:
                line.text, line.superscripts = take_superscripts(line.text.replace(f"{LOWER},{RAISE}", ","))
        return [line for line in lines if line.text]


def _continues(line: Line, fragment: Line) -> bool:
    """PDFium also breaks a line where its baseline shifts, at superscripts and subscripts."""
    size = max(line.size, fragment.size)
    return abs(line.bottom - fragment.bottom) < 0.7 * size and -size < fragment.left - line.right < 1.5 * size


def _append(line: Line, fragment: Line) -> None:
    size = max(line.size, fragment.size)
    space = " " if fragment.left - line.right > 0.15 * size else ""
    if fragment.size < 0.9 * size and fragment.bottom < line.bottom - 0.2 * size:
        fragment.text = _raised(fragment.text)
    elif line.size < 0.9 * size and line.bottom < fragment.bottom - 0.2 * size:
        line.text = _raised(line.text)
    if fragment.size > line.size and 3 * len(fragment.text) > len(line.text):
        line.top, line.bottom, line.size = fragment.top, fragment.bottom, fragment.size
        line.font, line.bold, line.italic = fragment.font, fragment.bold, fragment.italic
    line.text += space + fragment.text
    line.right = fragment.right


def _raised(text: str) -> str:
    return text if len(text) > 20 else RAISE + text.replace(RAISE, "").replace(LOWER, "") + LOWER
