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

RAREST = 24  # how many of a text's terms are indexed
FEWEST_SHARED = 5  # of those
MOST_PARTNERS = 100  # keeps the output linear where thousands of records carry one publisher's blurb
BLOCK = 1000

Numbers = NDArray[Any]


def candidate_pairs(texts: Sequence[Text]) -> Iterator[tuple[int, int]]:
    """Pairs of places, the lower first, that are worth scoring."""
    if len(texts) < 2:
        return
    terms = _term_matrix(texts)
    sizes, index = np.diff(terms.indptr), _rarest(terms)
    postings = index.T.tocsr()
    for start in range(0, len(texts), BLOCK):
        hits = (index[start : start + BLOCK] @ postings).tocoo()
        kept = (hits.data >= FEWEST_SHARED) & (hits.row + start < hits.col)
        a, b, strength = hits.row[kept] + start, hits.col[kept], hits.data[kept]
        best = _first_of_each(a, np.lexsort((b, -strength, a)), MOST_PARTNERS)
        a, b = a[best], b[best]
        alike = worth_scoring((terms[a] * terms[b]).sum(axis=1), sizes[a], sizes[b])
        yield from zip(a[alike].tolist(), b[alike].tolist(), strict=True)


def _term_matrix(texts: Sequence[Text]) -> csr_array:
    """A row for each text, with 1 for each of its terms."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    columns = np.fromiter(map(numbers.__getitem__, chain.from_iterable(chain.from_iterable(texts))), np.int32)
    starts = np.cumsum([0, *(len(text.title) + len(text.abstract) for text in texts)])
    matrix = csr_array((np.ones(len(columns), np.int32), columns, starts), (len(texts), len(numbers) + 1))
    matrix.sum_duplicates()
    matrix.data[:] = 1
    return matrix


def _rarest(terms: csr_array) -> csr_array:
    """Each row's rarest terms, of those that another row has too."""
    frequency = np.bincount(terms.indices, minlength=terms.shape[1])
    by_rarity = np.argsort(frequency, kind="stable")
    ranked = terms[:, by_rarity[frequency[by_rarity] > 1]]
    ranked.sort_indices()
    lengths = np.diff(ranked.indptr)
    ranked.data[np.arange(ranked.nnz) - np.repeat(ranked.indptr[:-1], lengths) >= RAREST] = 0
    ranked.eliminate_zeros()
    return ranked


def _first_of_each(groups: Numbers, order: Numbers, limit: int) -> Numbers:
    """The first places of each group, from an order that sorts the groups."""
    ordered = groups[order]
    return order[np.arange(len(order)) - np.searchsorted(ordered, ordered) < limit]
