"""The array code against plain definitions, on random graphs."""

import random

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from portal.reports import charts, metrics
from portal.reports.clones import repeated_citations
from portal.reports.counting import Count
from portal.reports.graph import Graph
from portal.reports.scope import Scope, SelfCitations

quick = settings(max_examples=40, derandomize=True, deadline=None)


@st.composite
def libraries(draw):
    chance = random.Random(draw(st.integers()))
    works = chance.sample(range(1, 60), draw(st.integers(0, 30)))
    people = {work: set(chance.sample(range(1, 9), chance.randrange(4))) for work in works}
    density = chance.random()
    edges = [(a, b) for a in works for b in works if a != b and chance.random() < density**2]
    chance.shuffle(edges)
    years = [0, 3, 1850, *range(1990, 2020)]
    tables = {
        "works": ([(work, chance.choice(years), chance.randrange(3), 1) for work in works], 4),
        "citations": ([(b, a, bool(people[a] & people[b])) for a, b in edges], 3),
        "signatures": ([(work, person) for work in works for person in people[work]], 2),
        "holdings": ([], 2),
    }
    return Graph({name: np.reshape(rows, (-1, width)).T for name, (rows, width) in tables.items()}), people, edges


@quick
@given(libraries(), st.sampled_from(SelfCitations.values))
def test_an_authors_figures_are_the_same_in_the_ranking_alone_and_by_definition(library, rule):
    graph, people, edges = library
    tallies = metrics.author_tallies(Count(Scope(self_citations=rule), graph))
    for author in set().union(*people.values()):
        counts = []
        for work in (work for work in people if author in people[work]):
            barred = {"": set(), "coauthors": people[work], "author": {author}}[rule]
            counts.append(sum(b == work and not people[a] & barred for a, b in edges))
        h_index = max(h for h in range(len(counts) + 1) if sum(count >= h for count in counts) >= h)
        expected = [len(counts), sum(counts), h_index, sum(count >= 10 for count in counts)]
        alone = metrics.summary(Count(Scope(self_citations=rule).of(author=author), graph))
        assert [alone.works, alone.citations, alone.h_index, alone.i10] == expected
        assert [figure[author] for figure in vars(tallies).values()] == expected


@quick
@given(libraries())
def test_pagerank_is_that_of_networkx(library):
    graph, people, edges = library
    network = nx.DiGraph(edges)
    network.add_nodes_from(people)
    expected = {work: rank * len(people) for work, rank in nx.pagerank(network, tol=1e-10, max_iter=500).items()}
    ranks = metrics.pagerank(Count(Scope(), graph))
    assert {work: ranks[work] for work in people} == pytest.approx(expected, abs=1e-3)


@quick
@given(libraries())
def test_a_chart_has_every_citation_once(library):
    graph, _, edges = library
    for chart in (charts.by_year_received, charts.by_year_published):
        bars = chart(Count(Scope(), graph))
        assert sum(bar.value for bar in bars) == len(edges)
        assert len(bars) <= charts.MOST_BARS + 2  # with the earliest years, and the unknown


@quick
@given(libraries(), st.randoms(use_true_random=False))
def test_counting_clones_once_is_counting_each_family_as_one_work(library, chance):
    graph, people, edges = library
    clones = tuple(tuple(chance.sample(sorted(people), 2)) for _ in range(len(people) // 3))
    family = {work: work for work in people}
    family |= {work: min(group) for group in nx.connected_components(nx.Graph(clones)) for work in group}
    kept = ~repeated_citations(graph, clones)
    counted = [(family[a], family[b]) for a, b in zip(graph.citing[kept], graph.cited[kept], strict=True)]
    assert sorted(counted) == sorted({(family[a], family[b]) for a, b in edges if family[a] != family[b]})
