"""Recognises a title page, and the kind of document that it announces."""

import re
from collections.abc import Sequence

from extraction.header.front import Pages, pages
from extraction.header.imprint import find_card, is_imprint
from extraction.lines import Line
from extraction.record import Kind

MOST_LINES = 60
FEWEST_PAGES, BOOK_PAGES = 3, 60

# Searched in lower-case lines without their spaces, since title pages often space out letters.
_THESIS_ABSTRACT = re.compile(r"^(?:авторефер[аи]т|abstractof(?:the|a)?(?:phd|doctoral)?(?:thesis|dissertation))", re.M)
_THESIS = re.compile(
    r"^(?:магистерская|кандидатская|докторская)?дис+ертаци?[яі]|насоискание|квалификационн(?:ая|ой)(?:бакалаврская)?\n?работ"
    r"|(?:дипломн|курсов|бакалаврск|магистерск|выпускн)(?:ая|ый|ой|ому)(?:работ|проект)"
    r"|(?:thesis|dissertation)\n?(?:submitted|presented)|partialfulfil|forthe\n?degreeof|zurerlangung"
    r"|^(?:a|ph\.?d\.?|doctoral|(?:master|bachelor)(?:['’]?s)?)?(?:thesis|dissertation)$",
    re.M,
)
_COLLECTION = re.compile(
    r"материалы|сборник(?!задач|упражн)|труды|тезисы|конференци|журнал|вестник|известия|альманах|ежегодник|issn"
    r"|редакционнаяколлегия|редколлегия|№\d|proceedings|conference|workshop|symposium|journal|editorialboard|editedby|\(eds"
)
_BOOK = re.compile(
    r"пособие|учебник|монография|курслекций|конспектлекций|практикум|методические(?:указания|рекомендации)|издательство"
    r"|edition$",
    re.M,
)
_IMPRINT_PAGE = re.compile(r"^isbn|ббк|libraryofcongress|firstpublished", re.M)
_PAPER = re.compile(r"^(?:abstract|аннотация|keywords|ключевыеслова)|correspond|@", re.M)


def _squeezed(lines: Sequence[Line]) -> str:
    return "\n".join(line.text[:300] for line in lines).lower().replace(" ", "")


def title_page(page: Sequence[Line]) -> Sequence[Line]:
    """The page if it is a title page. A format without pages has one that ends with a place and a year."""
    if len(page) > MOST_LINES or not page[0].bottom:
        end = next((index for index, line in enumerate(page[:MOST_LINES]) if index > 2 and is_imprint(line.text)), None)
        if end is not None and not page[0].bottom:
            page = page[: end + 1]
    prose = sum(len(line.text) for line in page if sum(map(str.islower, line.text.split())) >= 6)
    return (
        page
        if len(page) <= MOST_LINES
        and prose < 600
        and sum(len(line.text) - line.text.count("_") for line in page) < 1700
        else []
    )


def after_title_page(lines: Sequence[Line]) -> int:
    """The index of the first line past the title page; 0 if there is none."""
    opening = title_page(next(pages(lines), [Line("")]))
    if not opening or _PAPER.search(_squeezed(opening)):
        return 0
    return next((index + 1 for index, line in enumerate(lines) if line is opening[-1]), 0)


def announced_kind(first_pages: Pages, page_count: int) -> Kind:
    """What the first pages say the document is. "proceedings" holds only if papers turn out to follow."""
    opening = title_page(first_pages[0])
    text = _squeezed(opening)
    if _THESIS_ABSTRACT.search(text):
        return "thesis_abstract"
    if _THESIS.search(text) and not re.search("пособие|указания", text):
        return "thesis"
    if not opening or _PAPER.search(text):
        # A scan may lack its title page, and a journal issue may open with its editorial board.
        if page_count < BOOK_PAGES // 2 or not (card := find_card(first_pages[:1])):
            return "article"
        return "book" if "author" in card else "proceedings"
    if page_count < FEWEST_PAGES:
        return "article"
    front_matter = _squeezed([line for page in first_pages[:4] for line in page])
    if _COLLECTION.search(text) or (page_count >= BOOK_PAGES // 2 and "issn" in front_matter):
        return "proceedings"
    return "book" if page_count >= BOOK_PAGES or _BOOK.search(text) or _IMPRINT_PAGE.search(front_matter) else "article"
