"""A document's lines -> its kind and its description."""

from collections.abc import Sequence
from itertools import islice

from extraction.header.article import read_article
from extraction.header.front import is_cover_sheet, pages
from extraction.header.kinds import after_title_page, announced_kind
from extraction.header.languages import document_language
from extraction.header.model import LineModel, shipped
from extraction.header.monographs import read_monograph
from extraction.header.papers import find_papers
from extraction.header.values import within_volume
from extraction.lines import Line
from extraction.record import Kind, Record

__all__ = ["read_header"]

FIRST_PAGES = 5
VOLUME_PAGES = 40  # a file this long may be a volume even though nothing on its first page says so
TYPES: dict[Kind, str] = {"thesis_abstract": "thesis", "thesis": "thesis", "book": "book", "proceedings": "book"}


def _read_paper(lines: Sequence[Line], running_heads: Sequence[Line], model: LineModel) -> Record:
    language = document_language(lines)
    first_pages = list(islice(pages(lines), FIRST_PAGES))
    record = read_article(first_pages, lines, running_heads, language in ("ru", "uk"), model)
    container = record.get("container-title", "").lower()
    at_conference = any(word in container for word in ("conference", "workshop", "symposium", "конференци"))
    return record | {
        "kind": "article",
        "type": "paper-conference" if at_conference else "article-journal",
        "language": language,
    }


def read_header(lines: Sequence[Line], running_heads: Sequence[Line], model: LineModel | None = None) -> Record:
    """The header of a document, from its cleaned lines and the running heads that cleaning removed.

    `model` replaces the shipped model of papers' lines, for cross-validation.
    """
    model = model or shipped("article")
    first_pages = list(islice(pages(lines), FIRST_PAGES))
    if not first_pages:
        return {"kind": "article", "type": "article-journal"}
    if len(first_pages) > 1 and is_cover_sheet(first_pages[0]):
        del first_pages[0]
    page_count = lines[-1].page - lines[0].page + 1
    kind = announced_kind(first_pages, page_count)
    if kind == "article" and page_count < VOLUME_PAGES:
        return _read_paper(lines, running_heads, model)

    if kind not in ("thesis", "thesis_abstract"):
        volume = read_monograph(first_pages, "book")
        papers = [] if kind == "book" and "author" in volume else find_papers(lines, after_title_page(lines))
        bylines = {paper.authors[0].get("family") for paper in papers}
        if len(bylines) >= (2 if kind == "proceedings" else 4):
            kind = "proceedings"
        elif kind == "article":
            return _read_paper(lines, running_heads, model)
        elif papers and page_count < VOLUME_PAGES:
            start = next(index for index, line in enumerate(lines) if line.page == papers[0].title_line.page)
            heads = [head for head in running_heads if head.page >= lines[start].page]
            return within_volume(_read_paper(lines[start:], heads, model), volume)
        elif kind == "proceedings" and "author" in volume:
            if page_count < VOLUME_PAGES and "number-of-pages" not in volume:
                return _read_paper(lines, running_heads, model)
            kind = "book"
    record = read_monograph(first_pages, kind)
    return record | {"kind": kind, "type": TYPES[kind], "language": document_language(lines)}
