"""A list of references that a user has pasted."""

from itertools import pairwise

import numpy as np

from extraction.bibliography.classifier import classify
from extraction.bibliography.lists import ListFinder
from extraction.reading.text import text_lines


def split_pasted(text: str) -> list[str]:
    """The entries, without their numbers, whether each has a line of its own or is wrapped over several."""
    lines = text_lines(text.replace("\f", "\n"))
    if not lines:
        return []
    verdicts = classify([line.text for line in lines])
    listed = ~verdicts.list_heading
    verdicts = verdicts._replace(listed=listed, in_list=np.where(listed, 8.0, -8.0), other_heading=listed & False)
    finder = ListFinder(lines, verdicts)
    finder.paragraphs |= not any(below.text[0].islower() or above.text[-1] in ",-" for above, below in pairwise(lines))
    return [entry.text for each in finder.all_lists() for entry in each.entries]
