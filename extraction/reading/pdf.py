"""PDF, through PDFium."""

from pathlib import Path

import pypdfium2

from extraction.errors import UnreadableFile
from extraction.lines import Line
from extraction.reading.pdf_page import PageReader

FRONT_PAGES = 2


def read_pdf(path: Path) -> list[Line]:
    lines = []
    try:
        with pypdfium2.PdfDocument(path) as document:
            for number, page in enumerate(document, 1):
                text_page = page.get_textpage()
                lines += PageReader(text_page.raw, number, page.get_bbox()[3], number <= FRONT_PAGES).lines()
                page.close()
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise UnreadableFile("This PDF is encrypted. Save a copy without the password.") from error
        raise UnreadableFile("This file is damaged, or is not a PDF.") from error
    return lines
