"""Recognises pages with Tesseract."""

import math
import re
from collections.abc import Iterator
from functools import cache
from xml.etree import ElementTree

import numpy as np
import pypdfium2

from extraction.lines import Line
from extraction.reading.page_layout import even_sizes
from extraction.reading.programs import MissingProgram, run

LANGUAGES = ("rus", "eng")
DOTS_PER_POINT = 300 / 72
MOST_PIXELS = 12_000_000
LEAST_CONFIDENCE = 40  # of a line; pictures are read as lines below it
LEAST_ROWS = 18
PROPERTY = re.compile(r"(\w+) ([^;]+)")
LINE_CLASSES = {"ocr_line", "ocr_header", "ocr_caption", "ocr_textfloat"}


@cache
def _check_languages() -> None:
    installed = run("tesseract", "--list-langs").decode().split()
    if missing := [f"tesseract-ocr-{language}" for language in LANGUAGES if language not in installed]:
        raise MissingProgram(f"Reading this file needs more of Tesseract. Install {' and '.join(missing)}.")


def _properties(element: ElementTree.Element) -> dict[str, str]:
    return dict(PROPERTY.findall(element.get("title", "")))


def _lines(hocr: bytes, number: int, scale: float) -> Iterator[Line]:
    for element in ElementTree.fromstring(hocr).iter():
        if element.get("class") in LINE_CLASSES and len(element):
            confidence = sum(float(_properties(word)["x_wconf"]) for word in element) / len(element)
            if confidence >= LEAST_CONFIDENCE:
                found = _properties(element)
                left, _, right, bottom = (float(value) / scale for value in found["bbox"].split())
                baseline = bottom + float(found.get("baseline", "0 0").split()[1]) / scale
                size = round(float(found["x_size"]) / scale, 1)
                text = " ".join("".join(word.itertext()) for word in element)
                yield Line(text, number, left, right, baseline - 0.8 * size, baseline + 0.2 * size, size)


def _render(document: pypdfium2.PdfDocument, number: int, scale: float) -> tuple[np.ndarray, float]:
    """A page in shades of grey, and the scale that it was drawn at. A damaged page is blank."""
    try:
        page = document[number - 1]
    except pypdfium2.PdfiumError:
        return np.full((8, 8), 255, np.uint8), scale
    scale = min(scale, math.sqrt(MOST_PIXELS / max(math.prod(page.get_size()), 1)))
    pixels = page.render(scale=scale, grayscale=True).to_numpy().copy()
    page.close()
    return pixels, scale


def shows_rows_of_text(document: pypdfium2.PdfDocument, number: int) -> bool:
    """A quick look: down a strip of a page of text, ink and paper alternate at the height of a line."""
    pixels, _ = _render(document, number, 1)
    strip = pixels[:, pixels.shape[1] // 5 : pixels.shape[1] * 2 // 5]
    inked = (strip < 170).mean(axis=1) > 0.1
    steps = np.diff(np.flatnonzero(inked[1:] & ~inked[:-1]))
    return int(((steps >= 8) & (steps <= 30)).sum()) >= LEAST_ROWS


def recognise(document: pypdfium2.PdfDocument, number: int) -> list[Line]:
    _check_languages()
    pixels, scale = _render(document, number, DOTS_PER_POINT)
    image = b"P5 %d %d 255\n" % (pixels.shape[1], pixels.shape[0]) + pixels.tobytes()
    options = ("-l", "+".join(LANGUAGES), "--dpi", "300", "-c", "tessedit_do_invert=0", "-c", "tessedit_create_hocr=1")
    lines = list(_lines(run("tesseract", "stdin", "stdout", *options, stdin=image), number, scale))
    even_sizes(lines)
    return lines
