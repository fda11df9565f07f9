"""A proceedings volume or journal issue -> its papers."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from extraction.header.model import shipped
from extraction.lines import Line

__all__ = ["split_volume"]


def split_volume(lines: Sequence[Line]) -> list[slice]:
    """The lines of each paper. A paper starts on a page that opens with a title and authors."""
    starts = []
    for _, page in groupby(range(len(lines)), key=lambda index: lines[index].page):
        start = next(page)
        scores = shipped("article").label(lines[start : start + 30]).scores
        if start and min(max(scores["title"][:8]), max(scores["author"][:8])) > 0.3:
            starts.append(start)
    return [slice(start, end) for start, end in pairwise([*starts, len(lines)])]
