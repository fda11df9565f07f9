"""Lines as read -> the document's own text."""

from collections.abc import Sequence
from typing import NamedTuple

from extraction.cleaning.compounds import judge_hyphens
from extraction.cleaning.furniture import find_furniture
from extraction.cleaning.hyphens import join_lines
from extraction.cleaning.line_numbers import without_line_numbers
from extraction.cleaning.paragraphs import keeps_paragraphs, running_text
from extraction.lines import Line

__all__ = ["Cleaned", "clean", "join_lines", "keeps_paragraphs", "running_text"]


class Cleaned(NamedTuple):
    lines: list[Line]
    running_heads: list[Line]  # with the running feet and the page numbers


def clean(lines: Sequence[Line]) -> Cleaned:
    lines = without_line_numbers(lines)
    furniture = find_furniture(lines)
    text = [line for index, line in enumerate(lines) if index not in furniture]
    judge_hyphens(text)
    return Cleaned(text, [lines[index] for index in sorted(furniture)]) if text else Cleaned(list(lines), [])
