"""A document's lines -> its kind and its description."""

from collections.abc import Sequence
from itertools import islice

from extraction.header.article import read_article
from extraction.header.front import is_cover_sheet, pages
from extraction.lines import Line
from extraction.record import Record

__all__ = ["read_header"]


def read_header(lines: Sequence[Line], running_heads: Sequence[Line]) -> Record:
    """The header of a document, from its cleaned lines and the running heads that cleaning removed."""
    record: Record = {"kind": "article", "type": "article-journal"}
    first_pages = list(islice(pages(lines), 4))
    if len(first_pages) > 1 and is_cover_sheet(first_pages[0]):
        del first_pages[0]
    return record | read_article(first_pages, lines, running_heads) if first_pages else record
