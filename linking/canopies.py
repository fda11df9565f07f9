"""Canopies within a batch: the pairs that are worth a closer look, from an inverted index in arrays."""

import itertools
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel

from linking.profile import Profile
from linking.titles import Title

Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]

# How many postings are read for each of an item's rarest terms: those of the items that stand closest to it.
POSTINGS = np.array([65, 49, 33, 33, 25, 17, 13, 9, 9, 9])
KEY_WEIGHT = 3  # a key counts as this many words
COMMON_KEY = 25  # unless more items than this have it, as "Wang, 2021" may
NEAREST = 6  # candidates of an item
_CHUNK = 1000
_TERM_BITS = (_CHUNK * len(POSTINGS)).bit_length()


class InvertedIndex:
    """Finds each item's nearest items at a bounded cost, however common its terms are.

    Of a long list of postings only the item's neighbours are read, so items should be sorted by title.
    """

    def __init__(self, terms: Sequence[Sequence[str]]) -> None:
        numbers: dict[str, int] = defaultdict(itertools.count().__next__)
        lengths = [len(listed) for listed in terms]
        self.size = len(terms)
        self.term = np.fromiter(map(numbers.__getitem__, itertools.chain.from_iterable(terms)), np.int64, sum(lengths))
        self.item = np.repeat(np.arange(self.size), lengths)
        self.is_key = np.array(["_" in term for term in numbers], bool)

    def pairs(self, asking: Flags | None = None, among: Flags | None = None, nearest: int = NEAREST) -> Integers:
        """Rows of two items, the lesser first: each asking item with its nearest ones."""
        term, item = (
            (self.term, self.item) if among is None else (self.term[among[self.item]], self.item[among[self.item]])
        )
        frequency = np.bincount(term)
        shared = frequency[term] > 1
        term, item = np.divmod(np.sort(term[shared] * self.size + item[shared]), max(1, self.size))
        count = frequency[term]
        start = np.arange(len(term)) - _ranks(term)

        asked = np.argsort(item * (self.size + 1) + count, kind="stable")
        asked = asked[_ranks(item[asked]) < len(POSTINGS)]
        if asking is not None:
            asked = asked[asking[item[asked]]]
        length = np.zeros(len(term), np.int64)
        length[asked] = np.minimum(count[asked], POSTINGS[_ranks(item[asked])])
        first = np.clip(np.arange(len(term)) - length // 2, start, start + count - length)
        votes = np.where(self.is_key[term] & (count <= COMMON_KEY), KEY_WEIGHT, 1)
        weight = votes * np.log1p(self.size / count)

        found = [np.empty(0, np.int64)]
        for chunk in np.split(asked, np.searchsorted(item[asked], np.arange(_CHUNK, self.size, _CHUNK))):
            sizes = length[chunk]
            postings = np.arange(sizes.sum()) + np.repeat(first[chunk] - (np.cumsum(sizes) - sizes), sizes)
            # One number for the two items and the term that they share, since sorting is far quicker than argsort.
            asker = item[chunk] % _CHUNK * self.size << _TERM_BITS | np.arange(len(chunk))
            met = np.sort(np.repeat(asker, sizes) + (item[postings] << _TERM_BITS))
            source = chunk[met & (1 << _TERM_BITS) - 1]
            starts = np.flatnonzero(np.diff(met >> _TERM_BITS, prepend=-1))
            if len(starts):
                pair = item[source[starts]], (met[starts] >> _TERM_BITS) % self.size
                sums = np.add.reduceat(weight[source], starts), np.add.reduceat(votes[source], starts)
                found.append(self._nearest(*pair, *sums, nearest))
        return np.column_stack(np.divmod(np.unique(np.concatenate(found)), max(1, self.size)))

    def _nearest(
        self, item: Integers, other: Integers, score: NDArray[np.float64], votes: Integers, nearest: int
    ) -> Integers:
        """Codes of pairs: each item with the best few that share a key or three words with it (two, if it has few)."""
        own_votes = votes[item == other][np.cumsum(np.diff(item, prepend=-1) != 0) - 1]
        kept = (votes >= np.where(own_votes < len(POSTINGS), np.minimum(2, own_votes), 3)) & (item != other)
        item, other, score = item[kept], other[kept], score[kept]
        order = np.lexsort((np.abs(item - other), -score, item))
        best = order[_ranks(item[order]) < nearest]
        return np.minimum(item[best], other[best]) * self.size + np.maximum(item[best], other[best])


def _ranks(values: Integers) -> Integers:
    """The place of each value in its run of equal values."""
    places = np.arange(len(values))
    return places - np.maximum.accumulate(np.where(np.diff(values, prepend=-1) != 0, places, 0))


def worth_comparing(a: Profile, b: Profile) -> bool:
    """The canopy's loose threshold: a quick test that two records of one work pass."""
    if a.identifiers and not a.identifiers.items().isdisjoint(b.identifiers.items()):
        return True
    shared_author = _share_author(a, b)
    unsigned = not (a.first_author and b.first_author)
    cited, titled = "raw" in a.record or "raw" in b.record, a.titles and b.titles
    same_page = a.first_page is not None and a.first_page == b.first_page
    if same_page and (shared_author or unsigned or cited) and (a.year == b.year or a.volume == b.volume):
        return True
    same_year = a.year == b.year or not (a.year and b.year)
    if shared_author or unsigned or same_year:  # other people's work of another year is another work
        loosely = shared_author or (unsigned and same_year)
        for ours in a.titles:
            for theirs in b.titles:
                if _titles_alike(ours, theirs, loosely):
                    return True
    if (unsigned or (shared_author and same_year)) and _abstracts_alike(a, b):
        return True
    if shared_author and a.volume and (a.volume, a.issue) == (b.volume, b.issue) and (a.issue or not titled):
        return True
    if titled and (cited or (shared_author and a.year == b.year)) and a.titles[0].russian != b.titles[0].russian:
        return (shared_author and same_year) or _share_numbers(a, b)
    if (shared_author or unsigned) and (cited or not titled):
        words, others = a.weights.keys() - a.name_words, b.weights.keys() - b.name_words
        return 2 * len(words & others) >= max(2, min(len(words), len(others))) or _share_numbers(a, b)
    return False


def _share_author(a: Profile, b: Profile) -> bool:
    if a.first_author and b.first_author and a.first_author.family == b.first_author.family:
        return True
    return not set(a.name_keys).isdisjoint(b.name_keys)


def _titles_alike(a: Title, b: Title, loosely: bool) -> bool:
    short, long = (a.letters, b.letters) if len(a.letters) < len(b.letters) else (b.letters, a.letters)
    common = Indel.similarity(short, long)
    if not loosely:
        return common >= 0.8 * (len(short) + len(long)) or (common == 2 * len(short) > 30 and short in long)
    if common >= min(0.66 * (len(short) + len(long)), 1.8 * len(short)):
        return True
    if 3 * len(set(a.words).intersection(b.words)) < min(len(a.words), len(b.words)):
        return False
    shared = sum([weight for word, weight in a.weights.items() if word in b.weights])
    return shared >= 0.6 * min(sum(a.weights.values()), sum(b.weights.values()))


def _abstracts_alike(a: Profile, b: Profile) -> bool:
    if "abstract" not in a.record or "abstract" not in b.record:
        return False
    return 2 * len(a.abstract & b.abstract) > min(len(a.abstract), len(b.abstract))


def _share_numbers(a: Profile, b: Profile) -> bool:
    common = a.numbers & b.numbers
    return len(common) > 2 or (len(common) > 1 and sum([number > 99 for number in common]) > 1)
