"""The metrics. Arrays of figures are indexed by the id of a work, author or venue, or by the year."""

from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from portal.reports.counting import Count
from portal.reports.graph import Graph, Mask, Numbers
from portal.reports.scope import Scope, Selection, SelfCitations

DAMPING = 0.85
TOLERANCE = 1e-4  # the most that a work's PageRank, on average 1, may move in the last round


@dataclass(frozen=True)
class Summary:
    works: int
    citations: int
    independent: int
    h_index: int
    i10: int


@dataclass(frozen=True)
class Tallies:
    """Figures for each of many groups of works."""

    works: Numbers
    citations: Numbers
    h_index: Numbers
    i10: Numbers


@dataclass(frozen=True)
class Impact:
    works: Numbers
    citations: Numbers
    impact: Numbers


def ranked(values: Numbers, among: Mask | None = None) -> Numbers:
    """Ids from the highest value down; by default, of those whose value is not 0."""
    ids = np.flatnonzero(values if among is None else among)
    return ids[np.argsort(-values[ids], kind="stable")]


def leaders(values: Numbers, limit: int, but: int = 0) -> list[tuple[int, int]]:
    """The first ids of `ranked` with their values, without sorting the rest. Id 0, the unknown, is left out."""
    ids = np.flatnonzero(values > 0)
    ids = ids[(ids != 0) & (ids != but)]
    if len(ids) > limit:
        ids = ids[values[ids] >= np.sort(values[ids])[-limit]]
    return [(int(id), int(values[id])) for id in ids[np.argsort(-values[ids], kind="stable")][:limit]]


def _sums(groups: Numbers, values: Numbers, size: int = 0) -> Numbers:
    return np.bincount(groups, values, size).astype(np.intp)


def _tallies(groups: Numbers, citations: Numbers) -> Tallies:
    """From a group and a number of citations for each work."""
    works = np.bincount(groups, minlength=1)
    cited = citations > 0
    groups, citations = groups[cited], citations[cited]
    # One sort of packed keys puts each group together, most-cited work first.
    keys = np.sort((groups << 32) + (2**32 - 1 - citations))
    groups, citations = keys >> 32, 2**32 - 1 - (keys & 2**32 - 1)
    sizes = np.bincount(groups)
    place = np.arange(1, len(keys) + 1) - (np.cumsum(sizes) - sizes)[groups]
    return Tallies(
        works=works,
        citations=_sums(groups, citations, len(works)),
        h_index=np.bincount(groups[citations >= place], minlength=len(works)),
        i10=np.bincount(groups[citations >= 10], minlength=len(works)),
    )


def summary(count: Count) -> Summary:
    received = count.received[count.works]
    whole = _tallies(np.zeros_like(received), received)
    independent = int(np.count_nonzero(count.independent))
    return Summary(len(received), len(count.edges), independent, int(whole.h_index[0]), int(whole.i10[0]))


def venue_tallies(count: Count) -> Tallies:
    works = count.works & (count.graph.venue > 0)
    return _tallies(count.graph.venue[works], count.received[works])


def collection_tallies(count: Count) -> Tallies:
    holdings = count.works[count.graph.holding]
    return _tallies(count.graph.holder[holdings], count.received[count.graph.holding[holdings]])


def author_tallies(count: Count) -> Tallies:
    graph, own = count.graph, count.scope.self_citations == SelfCitations.NOT_AUTHOR
    if own:
        count = count.within(count.scope.counting(SelfCitations.COUNTED))
    citations = count.received[graph.signed] - (_own_citations(count) if own else 0)
    signatures = count.works[graph.signed]
    return _tallies(graph.signer[signatures], citations[signatures])


def _own_citations(count: Count) -> Numbers:
    """For each signature, the citations of its work by works of the same author."""
    graph, shared = count.graph, ~count.independent
    cited, citing = count.cited[shared], count.citing[shared]
    by_work = np.argsort(graph.signed, kind="stable")
    sizes = np.bincount(graph.signed, minlength=graph.size)
    # A row for each self-citation and each author of the work that it cites.
    repeats = sizes[cited]
    signatures = by_work[np.repeat(np.cumsum(sizes)[cited] - np.cumsum(repeats), repeats) + np.arange(repeats.sum())]
    asked = (np.repeat(citing, repeats) << 32) + graph.signer[signatures]
    known = np.sort((graph.signed << 32) + graph.signer)
    found = known.take(np.searchsorted(known, asked), mode="clip") == asked
    return np.bincount(signatures[found], minlength=len(graph.signed))


def by_author(graph: Graph, values: Numbers | Mask) -> Numbers:
    """Sum a figure of works for each of their authors."""
    signatures = np.flatnonzero((values > 0)[graph.signed])
    return _sums(graph.signer[signatures], values[graph.signed[signatures]])


def by_venue(graph: Graph, values: Numbers | Mask) -> Numbers:
    works = np.flatnonzero(values > 0)
    return _sums(graph.venue[works], values[works], int(graph.venue.max()) + 1)


def by_year(graph: Graph, values: Numbers | Mask) -> Numbers:
    """`count.made` gives citations by year received, `count.received` by year published. Year 0 is the unknown."""
    works = np.flatnonzero(values > 0)
    return _sums(graph.year[works].clip(0), values[works], int(graph.year.max()) + 1)


def impact_scope(scope: Scope, year: int, span: int) -> Scope:
    return scope.of(since=year - span, until=year - 1).by(since=year, until=year)


def impact(count: Count, year: int, span: int) -> Impact:
    """Citations made in a year to a venue's works of the `span` years before, for each such work."""
    window = count.within(impact_scope(count.scope, year, span))
    works, citations = by_venue(count.graph, window.works), by_venue(count.graph, window.received)
    return Impact(works, citations, citations / np.maximum(works, 1))


def latest_impact_year(graph: Graph) -> int:
    """The last year that is over and in which anything was cited."""
    years, last_year = graph.year[graph.citing], date.today().year - 1
    return int(years.max(where=years <= last_year, initial=0)) or last_year


def pagerank(count: Count) -> Numbers:
    """PageRank in the whole library, through the citations that count, scaled so that the average work has 1.

    It gives what `networkx.pagerank` gives, whose graph alone takes seconds to build at a million citations.
    """
    from scipy.sparse import coo_array

    whole, public = count.within(replace(count.scope, works=Selection())), count.graph.public
    shares = DAMPING / whole.made[whole.citing]
    flow = coo_array((shares, (whole.cited, whole.citing)), shape=(len(public), len(public)))
    # Jumps, and works that cite nothing, feed all works alike: so they only scale the result.
    total = wave = public.astype(float)
    while wave.max() > TOLERANCE * (1 - DAMPING):
        wave = (flow @ wave).reshape(-1)
        total = total + wave
    return total * np.count_nonzero(public) / max(total.sum(), 1)


def cited_together(graph: Graph, work: int) -> Numbers:
    """For each work, how many works cite both it and this one."""
    return np.bincount(graph.references(graph.citers([work])))


def shared_references(graph: Graph, work: int) -> Numbers:
    return np.bincount(graph.citers(graph.references([work])))
