"""Candidate pairs from an inverted index in memory. Near-duplicates share many of their rarest words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, count
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from linking.similarity.measures import worth_scoring
from linking.similarity.texts import Text

RAREST = 10  # how many of a text's terms it is looked up by
FEWEST_SHARED = 4  # of those
MOST_PARTNERS = 100  # keeps the output linear where thousands of records carry one publisher's blurb
BLOCK = 1000

Numbers = NDArray[Any]


def candidate_pairs(texts: Sequence[Text]) -> Iterator[tuple[int, int]]:
    """Pairs of places, the lower first, that are worth scoring."""
    if len(texts) < 2:
        return
    terms = _term_matrix(texts)
    sizes, postings = np.diff(terms.indptr), _common_by_rarity(terms).T.tocsr()
    terms = postings.T.tocsr()  # transposing twice sorts each row, faster than a sort does
    queries = _rarest(terms)
    found = []
    for start in range(0, len(texts), BLOCK):
        a, b = _best_matches(queries[start : start + BLOCK] @ postings, start)
        alike = worth_scoring((terms[a] * terms[b]).sum(axis=1), sizes[a], sizes[b])
        found.append(np.sort(np.column_stack([a, b])[alike]))
    yield from map(tuple, np.unique(np.vstack(found), axis=0).tolist())


def _best_matches(hits: csr_array, start: int) -> tuple[Numbers, Numbers]:
    """`hits` counts the shared terms of each text from `start` on, and each other."""
    kept = np.flatnonzero(hits.data >= FEWEST_SHARED)
    a, b = start + np.searchsorted(hits.indptr, kept, "right") - 1, hits.indices[kept]
    order = np.lexsort((b, -hits.data[kept], a))
    a, b = a[order], b[order]
    best = (np.arange(len(a)) - np.searchsorted(a, a) < MOST_PARTNERS) & (a != b)
    return a[best], b[best]


def _term_matrix(texts: Sequence[Text]) -> csr_array:
    """A row for each text, with 1 for each of its terms."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    columns = np.fromiter(map(numbers.__getitem__, chain.from_iterable(chain.from_iterable(texts))), np.int32)
    starts = np.cumsum([0, *(len(text.title) + len(text.abstract) for text in texts)])
    matrix = csr_array((np.ones(len(columns), np.int32), columns, starts), (len(texts), len(numbers) + 1))
    matrix.sum_duplicates()
    matrix.data[:] = 1
    return matrix


def _common_by_rarity(terms: csr_array) -> csr_array:
    """The columns that two rows or more have, with the rarest first."""
    frequency = np.bincount(terms.indices, minlength=terms.shape[1])
    by_rarity = np.argsort(frequency, kind="stable")
    return terms[:, by_rarity[frequency[by_rarity] > 1]]


def _rarest(terms: csr_array) -> csr_array:
    """Each row's first terms."""
    rarest = terms.copy()
    rarest.data[np.arange(rarest.nnz) - np.repeat(rarest.indptr[:-1], np.diff(rarest.indptr)) >= RAREST] = 0
    rarest.eliminate_zeros()
    return rarest
