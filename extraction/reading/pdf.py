"""PDF, through PDFium; pages with no usable text go through OCR."""

import threading
from pathlib import Path

import pypdfium2

from extraction.errors import UnreadableFile
from extraction.lines import Line
from extraction.reading import text_layer
from extraction.reading.characters import finish
from extraction.reading.ocr import recognise, shows_rows_of_text
from extraction.reading.page_layout import arrange, even_sizes
from extraction.reading.pdf_page import PageReader
from extraction.reading.programs import MissingProgram

MAX_PAGES = 5000
MAX_OCR_PAGES = 1000
FRONT_PAGES = 2  # where affiliation marks are sought
LEAST_TEXT = 150  # characters; a scanned page may carry a library's stamp as text
DAMAGED_SHARE = 1 / 3  # of the pages; fewer are taken for figures and tables
SAMPLE_LINES = 12
KEY_PAGES = 4  # recognised to learn what a font's unmapped glyphs mean
PDFIUM = threading.Lock()  # it is not safe for threads

Pages = list[list[Line]]


def _open(path: Path) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(path)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise UnreadableFile("This PDF is encrypted. Save a copy without the password.") from error
        raise UnreadableFile("This file is damaged, or is not a PDF.") from error


def _stored_lines(document: pypdfium2.PdfDocument, number: int, warnings: list[str]) -> list[Line]:
    try:
        page = document[number - 1]
        reader = PageReader(page, number, number <= FRONT_PAGES)
    except pypdfium2.PdfiumError:
        warnings.append(f"Page {number} is damaged and was left out.")
        return []
    fragments = reader.fragments()
    page.close()
    if reader.sizes_are_guessed:
        even_sizes(fragments)
    return arrange(fragments)


def _legibility(lines: list[Line]) -> float:
    longest = sorted((line.text for line in lines), key=len)[-SAMPLE_LINES:]
    return text_layer.legibility(" ".join(longest))


def _has_picture(document: pypdfium2.PdfDocument, number: int) -> bool:
    """Whether the page draws an image, or as many shapes as text turned into outlines has."""
    try:
        page = document[number - 1]
    except pypdfium2.PdfiumError:
        return False
    has_image = next(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]), None) is not None
    found = has_image or pypdfium2.raw.FPDFPage_CountObjects(page.raw) > LEAST_TEXT
    page.close()
    return found


def _garbled_pages(pages: dict[int, list[Line]]) -> list[int]:
    """It is a font that is garbled: an illegible page in the font of a legible one holds data or formulas."""
    fonts = {number: max(lines, key=lambda line: len(line.text)).font for number, lines in pages.items()}
    sound: set[str] = set()
    illegible = []
    for number, lines in pages.items():
        if fonts[number] not in sound:
            if _legibility(lines) < text_layer.LEGIBLE:
                illegible.append(number)
            elif fonts[number]:
                sound.add(fonts[number])
    return [number for number in illegible if fonts[number] not in sound]


def _unusable_pages(document: pypdfium2.PdfDocument, pages: Pages) -> list[int]:
    """The pages that are scanned or garbled, if the first page or many are."""
    bare = {n for n, lines in enumerate(pages, 1) if sum(len(line.text) for line in lines[:LEAST_TEXT]) < LEAST_TEXT}
    garbled = _garbled_pages({n: lines for n, lines in enumerate(pages, 1) if n not in bare})
    if len(bare) + len(garbled) >= DAMAGED_SHARE * len(pages):
        # Where most pages have text, a bare one may be a figure.
        is_scanned = _has_picture if len(bare) > 2 * DAMAGED_SHARE * len(pages) else shows_rows_of_text
        return sorted(garbled + [number for number in bare if is_scanned(document, number)])
    return [1] if 1 in garbled or (not pages[0] and _has_picture(document, 1)) else []


def _recognise_pages(document: pypdfium2.PdfDocument, pages: Pages, numbers: list[int], warnings: list[str]) -> None:
    if len(numbers) > MAX_OCR_PAGES:
        raise UnreadableFile(f"This file has more than {MAX_OCR_PAGES} pages that need OCR. Split it.")
    replaced = 0
    for number in numbers:
        stored, recognised = pages[number - 1], recognise(document, number)
        lengths = [sum(len(line.text) for line in lines) for lines in (stored, recognised)]
        if _legibility(recognised) > text_layer.LEGIBLE and 2 * lengths[1] > lengths[0]:
            pages[number - 1] = recognised
            replaced += 1
    if replaced:
        warnings.append(f"{replaced} of {len(pages)} pages had no usable text and were read by OCR. Check the result.")
    if sum(bool(lines) and _legibility(lines) < text_layer.LEGIBLE for lines in pages) > len(pages) / 2:
        warnings.append("Most of the text does not look like any language that Citarium reads. Check the result.")


def _mend(document: pypdfium2.PdfDocument, pages: Pages, warnings: list[str]) -> None:
    lines = [line for page in pages for line in page]
    if text_layer.repair(lines):
        warnings.append("The text layer was in a wrong encoding and was repaired. Check the result.")
    unusable = _unusable_pages(document, pages)
    try:
        if unusable:
            _recognise_pages(document, pages, unusable, warnings)
        if len(unusable) <= 1 and (keys := text_layer.pages_with_lost_letters(lines, KEY_PAGES)):
            text_layer.restore_letters(lines, (line for number in keys for line in recognise(document, number)))
            warnings.append("Letters missing from the text layer were restored by OCR. Check the result.")
    except MissingProgram as error:
        if len(unusable) > len(pages) / 2:
            raise MissingProgram(f"This document is scanned, or its text layer is damaged. {error}") from error
        warnings.append(f"Part of the text is scanned or damaged, and could not be read. {error}")


def read_pdf(path: Path, warnings: list[str]) -> list[Line]:
    with PDFIUM, _open(path) as document:
        if len(document) > MAX_PAGES:
            raise UnreadableFile(f"This file has more than {MAX_PAGES} pages. Split it.")
        pages = [_stored_lines(document, number, warnings) for number in range(1, len(document) + 1)]
        _mend(document, pages, warnings)
    lines = [line for page in pages for line in page]
    for line in lines:
        if not line.text.isprintable():
            line.text = text_layer.restore_ligatures(line.text)
    return finish(lines)
