"""Coordinate indexing: which terms a text uses, and how often.

Words are numbered in a lexicon. The index of terms holds term, position and word number as a tree, in which terms that
begin alike share a branch. The index of a text holds the word numbers at each position. Matching joins the two.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, Generic, TypeVar

from extraction.keywords.forms import TOKEN, base_forms, spelling, spellings, term_forms

Key = TypeVar("Key", bound=Hashable)
Branch = dict[int, Any]  # word number -> the branch that follows; ENDING -> the keys of the terms that end here

ENDING = -1
LONGEST_TERM = 40  # words; a longer one is not looked for
LONGEST_ACRONYM = 4
REMEMBERED_TOKENS = 500_000


class Lexicon(dict[str, tuple[int, ...]]):
    """A token of a text -> the numbers of the terms' words that it can be a form of."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[str, ...], int] = {}
        self._by_form: dict[str, list[int]] = defaultdict(list)

    def number(self, forms: tuple[str, ...]) -> int:
        if forms not in self._numbers:
            self._numbers[forms] = len(self._numbers)
            for form in forms:
                self._by_form[form].append(self._numbers[forms])
        return self._numbers[forms]

    def __missing__(self, token: str) -> tuple[int, ...]:
        if len(self) >= REMEMBERED_TOKENS:
            self.clear()
        forms = base_forms(spelling(token))
        if _is_acronym(singular := token.removesuffix("s")):
            forms += (spelling(singular).upper(),)
        numbers = self[token] = tuple({number for form in forms for number in self._by_form.get(form, ())})
        return numbers


def _is_acronym(text: str) -> bool:
    return len(text) <= LONGEST_ACRONYM and text.isalpha() and text.isupper()


class TermIndex(Generic[Key]):
    def __init__(self, terms: Iterable[tuple[Key, str]]) -> None:
        """Terms may share a key, as a subject's synonyms do; they are then counted together."""
        self._lexicon = Lexicon()
        self._root: Branch = {}
        listed = list(terms)
        capitals_tell = not all(term.isupper() for _, term in listed) or all(_is_acronym(term) for _, term in listed)
        for key, term in listed:
            words = spellings(term)
            if capitals_tell and _is_acronym(term):  # "IT" is not found in "it"
                self._add(key, [(word.upper(),) for word in words])
            elif 0 < len(words) <= LONGEST_TERM:
                self._add(key, [term_forms(word, alone=len(words) == 1) for word in words])

    def _add(self, key: Key, words: Sequence[tuple[str, ...]]) -> None:
        branch = self._root
        for forms in words:
            branch = branch.setdefault(self._lexicon.number(forms), {})
        branch.setdefault(ENDING, set()).add(key)

    def count(self, text: str) -> Counter[Key]:
        """Occurrences of each term in any inflection, but for those that lie inside a longer term's."""
        positions = list(map(self._lexicon.__getitem__, TOKEN.findall(text)))
        return Counter(self._occurrences([*positions, ()]))

    def _occurrences(self, positions: Sequence[tuple[int, ...]]) -> Iterator[Key]:
        root = [self._root]
        covered = 0  # where the last occurrence ends
        for start, numbers in enumerate(positions):
            branches, end = root, start
            keys: set[Key] | None = None
            while numbers:
                end += 1
                further = []
                for branch in branches:
                    for number in numbers:
                        if following := branch.get(number):
                            further.append(following)
                            if ENDING in following and end >= covered:
                                if end > covered:
                                    keys, covered = following[ENDING], end
                                elif keys:  # another reading of the same words
                                    keys = keys | following[ENDING]
                branches, numbers = further, positions[end] if further else ()
            if keys:
                yield from keys
