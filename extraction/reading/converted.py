"""PostScript and DjVu, through their own programs."""

import ast
import re
import tempfile
from pathlib import Path

from extraction.lines import Line
from extraction.reading.characters import finish
from extraction.reading.page_layout import even_sizes
from extraction.reading.pdf import read_pdf
from extraction.reading.programs import run

DJVU_ZONE = re.compile(rb'\(\)|\((\w+) (-?\d+) (-?\d+) (-?\d+) (-?\d+)\s*("(?:[^"\\]|\\.)*")?')
PAGE_HEIGHT = 842  # points: DjVu measures in pixels, so every page is taken for A4


def read_postscript(path: Path, warnings: list[str]) -> list[Line]:
    with tempfile.TemporaryDirectory() as folder:
        converted = Path(folder, "converted.pdf")
        run("gs", "-q", "-dSAFER", "-dBATCH", "-dNOPAUSE", "-sDEVICE=pdfwrite", "-o", converted, "-f", path)
        return read_pdf(converted, warnings)


def _hidden_text(path: Path) -> list[list[Line]]:
    pages: list[list[Line]] = []
    height = 1
    for zone in DJVU_ZONE.finditer(run("djvutxt", "--detail=line", path)):
        if zone[1] in (None, b"page"):
            pages.append([])
            height = max(int(zone[5] or 1), 1)
        if zone[6]:
            left, bottom, right, top = (int(value) * PAGE_HEIGHT / height for value in zone.group(2, 3, 4, 5))
            quoted = zone[6].decode("latin-1")  # a C string: bytes past ASCII come raw or as octal escapes
            for text in ast.literal_eval(quoted).encode("latin-1").decode(errors="replace").splitlines():
                box = (left, right, PAGE_HEIGHT - top, PAGE_HEIGHT - bottom)
                pages[-1].append(Line(text, len(pages), *box, round(top - bottom, 1)))
    return pages


def read_djvu(path: Path, warnings: list[str]) -> list[Line]:
    pages = _hidden_text(path)
    if 2 * sum(map(bool, pages)) > len(pages):
        for page in pages:
            even_sizes(page)
        return finish([line for page in pages for line in page])
    with tempfile.TemporaryDirectory() as folder:
        converted = Path(folder, "converted.pdf")
        run("ddjvu", "-format=pdf", "-quality=85", path, converted)
        return read_pdf(converted, warnings)
