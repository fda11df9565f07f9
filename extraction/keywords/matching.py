"""Coordinate indexing: which terms a text uses, and how often.

Words are numbered in a lexicon. The index of terms holds term, position and word number as a tree, in which terms that
begin alike share a branch. The index of a text holds the word numbers at each position. Matching joins the two.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Generic, TypeVar

from extraction.keywords.forms import BREAK, TOKEN, base_forms, spelling, spellings, term_forms

Key = TypeVar("Key", bound=Hashable)
Branch = dict[int, Any]  # word number -> the branch that follows; ENDING -> the keys of the terms that end here

ENDING = -1
LONGEST_TERM = 40  # words; a longer one is not looked for
LONGEST_ACRONYM = 4
REMEMBERED_PIECES = 500_000

_EMPTY_LINE = re.compile(r"\n[ \t\r]*\n")


@dataclass(slots=True)
class Word:
    """A word of a text. Most begin no longer term, and the last two fields settle that without the tree."""

    numbers: tuple[int, ...]  # of the terms' words that it can be a form of
    terms: tuple[Any, ...] = ()  # that it is by itself
    followers: frozenset[int] | None = None  # the second words of the terms that it begins


class _Pieces(dict[str, tuple[Word, ...]]):
    """What texts have between two spaces, each analysed once."""

    def __init__(self, word: Callable[[str], Word]) -> None:
        self._word = word

    def __missing__(self, piece: str) -> tuple[Word, ...]:
        if len(self) >= REMEMBERED_PIECES:
            self.clear()
        words = self[piece] = tuple(map(self._word, TOKEN.findall(piece)))
        return words


class TermIndex(Generic[Key]):
    def __init__(self, terms: Iterable[tuple[Key, str]]) -> None:
        """Terms may share a key, as a subject's synonyms do; they are then counted together."""
        self._lexicon: dict[tuple[str, ...], int] = {}  # the base forms of a term's word -> its number
        self._by_form: dict[str, list[int]] = defaultdict(list)
        self._root: Branch = {}
        self._words: dict[tuple[int, ...], Word] = {}
        self._pieces = _Pieces(self._word)
        listed = list(terms)
        capitals_tell = not all(term.isupper() for _, term in listed) or all(_is_acronym(term) for _, term in listed)
        for key, term in listed:
            words = spellings(term)
            if capitals_tell and _is_acronym(term):  # "IT" is not found in "it"
                self._add(key, [(word.upper(),) for word in words])
            elif 0 < len(words) <= LONGEST_TERM:
                self._add(key, [term_forms(word, alone=len(words) == 1) for word in words])

    def count(self, text: str) -> Counter[Key]:
        """Occurrences of each term in any inflection, but for those that lie inside a longer term's."""
        pieces = _EMPTY_LINE.sub(f" {BREAK} ", text).split()
        words = [*chain.from_iterable(map(self._pieces.__getitem__, pieces)), Word(())]
        found: list[Key] = []
        covered = 0  # where the last occurrence ends
        for start, word in enumerate(words):
            if word.followers and not word.followers.isdisjoint(words[start + 1].numbers):
                end, terms = self._longest(words, start)
                if end > covered:
                    found += terms
                    covered = end
            elif word.terms and start >= covered:
                found += word.terms
        return Counter(found)

    def _longest(self, words: Sequence[Word], start: int) -> tuple[int, tuple[Key, ...]]:
        """Where the longest term that starts here ends, and the keys of all that have those words."""
        branches, position, end = [self._root], start, 0
        terms: tuple[Key, ...] = ()
        while branches:
            numbers, further = words[position].numbers, []
            position += 1
            for branch in branches:
                for number in numbers:
                    if following := branch.get(number):
                        further.append(following)
                        if ENDING in following:
                            terms = tuple({*terms, *following[ENDING]}) if end == position else following[ENDING]
                            end = position
            branches = further
        return end, terms

    def _add(self, key: Key, words: Sequence[tuple[str, ...]]) -> None:
        branch = self._root
        for forms in words:
            if forms not in self._lexicon:
                self._lexicon[forms] = len(self._lexicon)
                for form in forms:
                    self._by_form[form].append(self._lexicon[forms])
            branch = branch.setdefault(self._lexicon[forms], {})
        if key not in (keys := branch.get(ENDING, ())):
            branch[ENDING] = (*keys, key)

    def _word(self, token: str) -> Word:
        forms = base_forms(spelling(token))
        if _is_acronym(singular := token.removesuffix("s")):
            forms += (spelling(singular).upper(),)
        numbers = tuple(sorted({number for form in forms for number in self._by_form.get(form, ())}))
        if numbers not in self._words:
            branches = [self._root[number] for number in numbers if number in self._root]
            terms = {key for branch in branches for key in branch.get(ENDING, ())}
            self._words[numbers] = Word(numbers, tuple(terms), frozenset(chain(*branches)) - {ENDING} or None)
        return self._words[numbers]


def _is_acronym(text: str) -> bool:
    return len(text) <= LONGEST_ACRONYM and text.isalpha() and text.isupper()
