"""Counting a confirmed clone's citations once."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from portal.reports.graph import Graph, Mask, Numbers


@lru_cache(maxsize=1)
def repeated_citations(graph: Graph, clones: Sequence[tuple[int, int]]) -> Mask:
    """The citations that would vanish if each family of clones were one work. The earliest works keep theirs.

    It does not depend on a report's scope, so a figure and the list behind it agree.
    """
    repeated = np.zeros(len(graph.cited), np.bool_)
    pairs = [pair for pair in clones if max(pair) < graph.size]
    cloned, family = graph.mask(work for pair in pairs for work in pair), _families(graph.size, pairs)
    edges = np.flatnonzero(cloned[graph.cited] | cloned[graph.citing])
    year = np.where(graph.year > 0, graph.year, np.inf)
    cited, citing = graph.cited[edges], graph.citing[edges]
    edges = edges[np.lexsort((citing, year[citing], cited, year[cited]))]
    cited, citing = family[graph.cited[edges]], family[graph.citing[edges]]
    _, firsts = np.unique(cited * graph.size + citing, return_index=True)
    repeated[edges] = True
    repeated[edges[firsts]] = (cited == citing)[firsts]
    return repeated


def _families(size: int, pairs: Sequence[tuple[int, int]]) -> Numbers:
    """For each work, a number that it shares with its clones and theirs."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    ends = np.array(pairs, np.intp).reshape(-1, 2)
    links = coo_array((np.ones(len(ends)), (ends[:, 0], ends[:, 1])), (size, size))
    return connected_components(links, directed=False)[1].astype(np.intp)
