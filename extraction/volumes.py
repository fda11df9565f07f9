"""A proceedings volume or journal issue -> its papers."""

import re
from collections.abc import Sequence
from itertools import pairwise

from extraction.header.kinds import after_title_page
from extraction.header.papers import find_papers
from extraction.header.records import within_volume
from extraction.lines import Line

__all__ = ["split_volume", "within_volume"]

MASTHEAD_LINES = 8
_CODE = re.compile(r"(?:УДК|UDC|ББК|DOI|doi|https?://doi|ГРНТИ|EDN|JEL|MSC|PACS)\b|(?:Научная|Обзорная) статья$")
_END_OF_PAPER = re.compile(r"^\[?\d{1,3}[.\]] |\d\.$|\b[сp]\.$|//|^(?:Поступила|Received)")
_BACK_MATTER = re.compile(
    r"(?:содержание|оглавление|(?:table of )?contents|author index|(?:авторский|именной|алфавитный) указатель"
    r"|(?:указатель|список) авторов|наши авторы|правила для авторов|научное издание)\W*$",
    re.IGNORECASE,
)


def _with_masthead(lines: Sequence[Line], start: int, floor: int) -> int:
    """Moves a paper's start up over its codes, or to the top of the page if only a masthead stands there."""
    top = start
    while top > floor and start - top <= MASTHEAD_LINES and lines[top - 1].page == lines[start].page:
        top -= 1
    above = lines[top:start]
    opens_page = top == 0 or lines[top - 1].page != lines[start].page
    if opens_page and not any(_END_OF_PAPER.search(x.text) and not _CODE.match(x.text) for x in above):
        return top
    codes = [index for index in range(max(top, start - 4), start) if _CODE.match(lines[index].text)]
    return codes[0] if codes else start


def split_volume(lines: Sequence[Line]) -> list[slice]:
    """The lines of each paper, without the volume's own front and back matter."""
    papers = find_papers(lines, after_title_page(lines))
    if not papers:
        return []
    floors = [0, *(paper.end for paper in papers)]
    starts = [_with_masthead(lines, paper.start, floor) for paper, floor in zip(papers, floors, strict=False)]
    later = range(papers[-1].end + 5, len(lines))
    end = next((index for index in later if _BACK_MATTER.match(lines[index].text)), len(lines))
    return [slice(*pair) for pair in pairwise([*starts, end])]
