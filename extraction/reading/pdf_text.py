"""The text of a PDF page, with exactly one character for each that PDFium counts, so that any can be measured."""

import ctypes
import re
from collections.abc import Iterator

import pypdfium2
import pypdfium2_raw as pdfium

from extraction.reading.characters import ACCENTS, compose

NOTHING = "\u200b"  # keeps the place of a character that is gone
ACCENT = re.compile(f"[{''.join(ACCENTS)}]")
SPACE_AFTER_LIGATURE = re.compile("(?:(?<=f)[fil]|[ﬀ-ﬄ]) (?=[a-z])")
MOST_ACCENTS = 300  # on a page


def _skipped(page: object, start: int, stop: int, shift: int, missing: int) -> Iterator[int]:
    """The `missing` characters of a range that PDFium counts but leaves out of the text, found by halving."""
    if missing >= stop - start:
        yield from range(start, stop)
    elif missing > 0:
        middle = (start + stop) // 2
        place = pdfium.FPDFText_GetTextIndexFromCharIndex(page, middle)
        if place < 0:
            yield from (i for i in range(start, stop) if pdfium.FPDFText_GetTextIndexFromCharIndex(page, i) < 0)
        else:
            before = middle - place - shift
            yield from _skipped(page, start, middle, shift, before)
            yield from _skipped(page, middle + 1, stop, shift + before, missing - before)


def _stored_text(page: object) -> str:
    count = pdfium.FPDFText_CountChars(page)
    if count <= 0:
        return ""
    buffer = (ctypes.c_ushort * (2 << count.bit_length()))()  # ctypes builds a class for each new length
    length = max(pdfium.FPDFText_GetText(page, 0, count, buffer) - 1, 0)
    text = ctypes.string_at(buffer, 2 * length).decode("utf-16-le", "surrogatepass")
    if len(text) == count:
        return text
    characters = list(map(chr, buffer[:length]))
    for index in _skipped(page, 0, count, 0, count - length):
        characters.insert(index, chr(min(pdfium.FPDFText_GetUnicode(page, index), 0x10FFFF)))
    return "".join(characters[:count])


def _close_gap(page: pypdfium2.PdfTextPage, characters: list[str], index: int) -> None:
    """Removes the spaces that PDFium put around an accent in the middle of a word."""
    before = next((at for at in range(index - 1, max(index - 4, -1), -1) if characters[at] != " "), index)
    after = next((at for at in range(index + 1, min(index + 4, len(characters))) if characters[at] != " "), index)
    if before < index < after and characters[after] != "\r":
        _, bottom, right, top = page.get_charbox(before, loose=True)
        if abs(page.get_charbox(after, loose=True)[0] - right) < 0.12 * (top - bottom):
            characters[before + 1 : after] = NOTHING * (after - before - 1)


def _place_accents(page: pypdfium2.PdfTextPage, text: str) -> str:
    """TeX draws an accent apart from its letter, and it may be stored anywhere in the line."""
    characters = list(text)
    for accent in list(ACCENT.finditer(text))[:MOST_ACCENTS]:
        left, bottom, right, top = page.get_charbox(accent.start())
        y = top + 1.5 if accent[0] in "¸˛" else bottom - 2.2
        letter = pdfium.FPDFText_GetCharIndexAtPos(page.raw, (left + right) / 2, y, 2, 1)
        if 0 <= letter < len(text) and text[letter] <= "ı" and (composed := compose(text[letter], accent[0])):
            characters[letter], characters[accent.start()] = composed, NOTHING
            _close_gap(page, characters, accent.start())
    return "".join(characters)


def _close_ligatures(page: pypdfium2.PdfTextPage, text: str) -> str:
    """Some typesetters put a space of no width after a ligature: "infl uenza"."""

    def mend(space: re.Match[str]) -> str:
        left, bottom, right, top = page.get_charbox(space.start(), loose=True)
        following = page.get_charbox(space.end(), loose=True)[0]
        return space[0][0] + NOTHING if left < following < right + 0.07 * (top - bottom) else space[0]

    return SPACE_AFTER_LIGATURE.sub(mend, text)


def page_text(page: pypdfium2.PdfTextPage) -> str:
    text = _stored_text(page.raw)
    if any(ending in text for ending in ("fi ", "fl ", "ff ", "ﬁ ", "ﬂ ")):
        text = _close_ligatures(page, text)
    return _place_accents(page, text) if any(accent in text for accent in ACCENTS) else text
