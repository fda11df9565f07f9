"""A list of references that a user has pasted."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from extraction.bibliography.classifier import Verdicts, classify
from extraction.bibliography.entries import DATED, Entry
from extraction.bibliography.lists import ListFinder
from extraction.bibliography.run_in import unfold
from extraction.lines import Line
from extraction.reading.text import text_lines

SHORTEST_WRAPPED_LINE = 30
DATED_SHARE = 0.85


def _has_entry_a_line(lines: Sequence[Line], verdicts: Verdicts) -> bool:
    """Nearly every line has its year, or none looks like the rest of the line above."""
    whole = [DATED.search(line.text) and opens > -5 for line, opens in zip(lines, verdicts.opens_entry, strict=True)]
    if len(lines) >= 5 and sum(map(bool, whole)) >= DATED_SHARE * len(lines):
        return True
    return not any(
        len(above.text) > SHORTEST_WRAPPED_LINE
        and (below.text[0].islower() or above.text[-1] in ",-" or opens < -3)
        and not below.after_blank
        for (above, below), opens in zip(pairwise(lines), verdicts.opens_entry[1:], strict=True)
    )


def all_entries(lines: Sequence[Line]) -> list[Entry]:
    """The entries of lines that are known to be references, but for a heading."""
    verdicts = classify([line.text for line in lines])
    listed = ~verdicts.list_heading
    certain = np.where(listed, 8.0, -8.0)
    verdicts = verdicts._replace(listed=listed, in_list=certain, citation_like=certain, other_heading=listed & False)
    finder = ListFinder(lines, verdicts)
    finder.paragraphs |= _has_entry_a_line(lines, verdicts)
    return [entry for each in finder.all_lists() for entry in each.entries]


def split_pasted(text: str) -> list[str]:
    """The entries, without their numbers, whether each has a line of its own or is wrapped over several."""
    lines = unfold(text_lines("References\n" + text.replace("\f", "\n")))
    return [entry.text for entry in all_entries(lines[1:])] if lines[1:] else []
