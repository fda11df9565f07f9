"""A document's lines -> its kind and its description."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import islice

from extraction.header.article import read_article
from extraction.header.front import Pages, is_cover_sheet, pages
from extraction.header.kinds import after_title_page, announced_kind
from extraction.header.languages import document_language
from extraction.header.model import LineModel, shipped
from extraction.header.monographs import read_monograph
from extraction.header.openings import Opening
from extraction.header.papers import find_papers
from extraction.header.publication import issue_in_heads
from extraction.header.records import filled, within_volume
from extraction.header.words import letters_of
from extraction.lines import Line
from extraction.record import Kind, Record

__all__ = ["read_header"]

FIRST_PAGES = 4
VOLUME_PAGES = 40  # a file this long may be a volume even though nothing on its first page says so
SAMPLED_LINES = 4000  # enough of a volume to meet several papers
PAGE_CHARACTERS = 2500  # in a format without pages
TYPES: dict[Kind, str] = {"thesis_abstract": "thesis", "thesis": "thesis", "book": "book", "proceedings": "book"}


def _first_pages(lines: Sequence[Line]) -> Pages:
    return list(islice(pages(lines), FIRST_PAGES))


def _page_count(lines: Sequence[Line]) -> int:
    if lines[-1].page > lines[0].page:
        return lines[-1].page - lines[0].page + 1
    return sum(len(line.text) for line in lines) // PAGE_CHARACTERS + 1


def _read_paper(first_pages: Pages, lines: Sequence[Line], running_heads: Sequence[Line], model: LineModel) -> Record:
    language = document_language(lines)
    record = read_article(first_pages, lines, running_heads, language in ("ru", "uk"), model)
    container = record.get("container-title", "").lower()
    at_conference = any(word in container for word in ("conference", "workshop", "symposium", "конференци"))
    record["type"] = "paper-conference" if at_conference else "article-journal"
    return record | {"kind": "article", "language": language}


def _read_offprint(
    volume: Record, paper: Opening, lines: Sequence[Line], running_heads: Sequence[Line], model: LineModel
) -> Record:
    """One paper behind a title page: that of the volume it was cut from, or a cover of its own."""
    page = paper.title_line.page
    start = bisect_left(lines, page, key=lambda line: line.page) if page > lines[0].page else paper.start
    heads = [head for head in running_heads if head.page >= page]
    record = _read_paper(_first_pages(lines[start:]), lines[start:], heads, model)
    if letters_of(record.get("title", ""))[:20] in letters_of(volume.get("title", "")):
        return filled({key: volume.get(key) for key in ("issued", "author", "publisher-place")}) | record
    return within_volume(record, volume)


def _kind_by_contents(announced: Kind, volume: Record, papers: Sequence[Opening], is_long: bool) -> Kind:
    bylines = {paper.authors[0].get("family") for paper in papers if paper.authors}
    if len(bylines) >= (2 if announced == "proceedings" else 4):
        return "proceedings"
    if announced == "article" or (papers and not is_long):
        return "article"
    if announced == "book" or not is_long:
        return "book" if announced == "book" or "number-of-pages" in volume else "article"
    return "book" if "author" in volume else "proceedings"


def read_header(lines: Sequence[Line], running_heads: Sequence[Line], model: LineModel | None = None) -> Record:
    """The header of a document, from its cleaned lines and the running heads that cleaning removed.

    `model` replaces the shipped model of papers' lines, for cross-validation.
    """
    model = model or shipped("article")
    first_pages = _first_pages(lines)
    if not first_pages:
        return {"kind": "article", "type": "article-journal"}
    own_pages = first_pages[len(first_pages) > 1 and is_cover_sheet(first_pages[0]) :]
    page_count = _page_count(lines)
    is_long = page_count >= VOLUME_PAGES
    kind = announced_kind(own_pages, page_count)
    if kind in ("book", "proceedings") or (kind == "article" and is_long):
        volume = read_monograph(own_pages, "book")
        has_author = kind == "book" and "author" in volume
        papers = [] if has_author else find_papers(lines[:SAMPLED_LINES], after_title_page(lines))
        announced, kind = kind, _kind_by_contents(kind, volume, papers, is_long)
        if kind == "article" and announced != "article" and papers:
            return _read_offprint(volume, papers[0], lines, running_heads, model)
    if kind == "article":
        return _read_paper(first_pages, lines, running_heads, model)
    record = read_monograph(own_pages, kind)
    if kind == "proceedings" and "ISBN" not in record:
        record = issue_in_heads(running_heads) | record
    return record | {"kind": kind, "type": TYPES[kind], "language": document_language(lines)}
