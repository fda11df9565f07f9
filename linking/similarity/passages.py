"""The passages that two full texts share, found by shingles."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from extraction.scripts import fold
from linking.similarity.measures import runs

SHINGLE = 5  # words, stop words among them
LONGEST_GAP = 8  # a passage goes on across so many changed words
SHORTEST_PASSAGE = 12  # shared words; fewer are a turn of phrase
MOST_WORDS = 300_000

_WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True)
class Excerpt:
    page: int
    pieces: list[tuple[str, bool]]  # its text in order, and whether the other side has that piece too


@dataclass(frozen=True)
class Comparison:
    share: float  # of the shorter text's words, those in shared passages
    passages: list[tuple[Excerpt, Excerpt]]


class Document:
    def __init__(self, pages: Sequence[str], first_page: int = 1) -> None:
        self.text, self.first_page = "\n".join(pages), first_page
        self.page_ends = list(accumulate(len(page) + 1 for page in pages))
        self.spans = [word.span() for word, _ in zip(_WORD.finditer(self.text), range(MOST_WORDS), strict=False)]
        self.shingles = runs(tuple(fold(self.text[start:end]) for start, end in self.spans), SHINGLE)

    def excerpt(self, words: set[int]) -> Excerpt:
        """From the first of these words to the last."""
        pieces, start = [], self.spans[min(words)][0]
        page = self.first_page + bisect_right(self.page_ends, start)
        for word in sorted(words):
            if word - 1 not in words and start < self.spans[word][0]:
                pieces.append((self.text[start : self.spans[word][0]], False))
                start = self.spans[word][0]
            if word + 1 not in words:
                pieces.append((self.text[start : self.spans[word][1]], True))
                start = self.spans[word][1]
        return Excerpt(page, pieces)


def compare(a: Document, b: Document) -> Comparison:
    passages, covered_a, covered_b = [], set[int](), set[int]()
    for matches in _chains(a, b):
        ours, theirs = ({match[side] + step for match in matches for step in range(SHINGLE)} for side in (0, 1))
        if len(ours) >= SHORTEST_PASSAGE:
            passages.append((a.excerpt(ours), b.excerpt(theirs)))
            covered_a |= ours
            covered_b |= theirs
    covered, whole = (covered_a, a) if len(a.spans) <= len(b.spans) else (covered_b, b)
    return Comparison(len(covered) / max(len(whole.spans), 1), passages)


def marked(a: Document, b: Document) -> list[tuple[str, bool]]:
    """All of a short text, in pieces, each with whether the other has it too."""
    theirs = set(b.shingles)
    words = {place + step for place, shingle in enumerate(a.shingles) if shingle in theirs for step in range(SHINGLE)}
    if not words:
        return [(a.text, False)]
    before, after = a.text[: a.spans[min(words)][0]], a.text[a.spans[max(words)][1] :]
    return [(before, False), *a.excerpt(words).pieces, (after, False)]


def _chains(a: Document, b: Document) -> Iterator[list[tuple[int, int]]]:
    """Runs of equal shingles that advance together in both texts."""
    places: dict[tuple[str, ...], list[int]] = {}
    for place, shingle in enumerate(b.shingles):
        places.setdefault(shingle, []).append(place)
    reach = SHINGLE + LONGEST_GAP
    chain: list[tuple[int, int]] = []
    for ours, shingle in enumerate(a.shingles):
        if not (found := places.get(shingle)):
            continue
        last_ours, last_theirs = chain[-1] if chain else (-1, -1)
        theirs = found[bisect_right(found, last_theirs) % len(found)]  # the next occurrence, or else the first
        if chain and not (ours - last_ours <= reach and 0 < theirs - last_theirs <= reach):
            yield chain
            chain = []
        chain.append((ours, theirs))
    if chain:
        yield chain
