"""Tells a compound's own hyphen from a typesetter's, by how the document spells the word elsewhere."""

import re
from collections.abc import Sequence
from itertools import pairwise

from extraction.lines import Line

LETTERS = re.compile(r"[^\W\d_]{1,40}")
PUNCTUATION = ",.;:()"
STEM_LENGTH = 5  # of a compound's last part, whose ending varies
SHORTEST_PART = 4
LINES_AT_ONCE = 2000
# Words that also open many solid ones.
PREFIXES = frozenset(
    {"over", "under", "with", "some", "every", "there", "where", "back", "down", "counter", "inter", "micro", "super"}
)


class Spellings:
    """The words that a document prints unbroken."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.words: set[str] = set()
        for start in range(0, len(lines), LINES_AT_ONCE):
            text = "\n".join([line.text for line in lines[start : start + LINES_AT_ONCE]]).replace("-\n", "\0")
            for mark in PUNCTUATION:
                text = text.replace(mark, " ")
            self.words.update(text.split())
        hyphenated = [word.lower().split("-") for word in self.words if "-" in word]
        self.compounds = {(head, tail[:STEM_LENGTH]) for parts in hyphenated for head, tail in pairwise(parts)}

    def has_hyphen(self, head: str, tail: str) -> bool | None:
        """For parts in lower case. None if the document has neither spelling, or both."""
        hyphenated = (head, tail[:STEM_LENGTH]) in self.compounds
        solid = head + tail in self.words or (head + tail).capitalize() in self.words
        if hyphenated != solid:
            return hyphenated
        # Two whole words make a compound in English; Russian and German write most such pairs solid.
        if not solid and tail.isascii() and min(len(head), len(tail)) >= SHORTEST_PART and head not in PREFIXES:
            return (head in self.words and tail in self.words) or None
        return None


def judge_hyphens(lines: Sequence[Line]) -> None:
    """Sets `keeps_hyphen` on the lines that end inside a word."""
    breaks = [(line, below) for line, below in pairwise(lines) if line.text[-1] == "-"]
    if not breaks:
        return
    spellings = Spellings(lines)
    for line, below in breaks:
        if (reversed_head := LETTERS.match(line.text[-2:-42:-1])) and (tail := LETTERS.match(below.text)):
            line.keeps_hyphen = spellings.has_hyphen(reversed_head[0][::-1].lower(), tail[0].lower())
