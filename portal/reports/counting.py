"""Applying a scope to the graph. This alone decides which citations count; every metric starts from it."""

from functools import cached_property

import numpy as np

from portal.clones.verdicts import confirmed_clones
from portal.reports.clones import repeated_citations
from portal.reports.graph import Graph, Mask, Numbers
from portal.reports.scope import Scope, Selection, SelfCitations
from portal.reports.snapshots import current_graph


def select(graph: Graph, selection: Selection) -> Mask:
    chosen = graph.public.copy()
    if selection.work:
        chosen &= graph.mask([selection.work])
    for author in selection.author:
        chosen &= graph.mask(graph.signed[graph.signer == author])
    if selection.venue:
        chosen &= graph.venue == selection.venue
    if selection.collection:
        chosen &= graph.mask(graph.holding[graph.holder == selection.collection])
    if selection.since or selection.until:
        chosen &= (graph.year >= (selection.since or 1)) & (graph.year <= (selection.until or np.inf))
    if selection.undated:
        chosen &= graph.year <= 0
    if selection.held:
        chosen &= graph.held == (selection.held == "yes")
    for work in selection.cites:
        chosen &= graph.mask(graph.citers([work]))
    for work in selection.cited_by:
        chosen &= graph.mask(graph.references([work]))
    if selection.q:
        chosen &= graph.mask(selection.found)
    return chosen


class Count:
    """The works of a scope, and the citations that count for them."""

    def __init__(self, scope: Scope, graph: Graph | None = None) -> None:
        self.scope = scope
        self.graph = graph or current_graph()
        self.works = select(self.graph, scope.works)

    def within(self, scope: Scope) -> "Count":
        """Another count on the same state of the graph, so that one page's figures agree."""
        return Count(scope, self.graph)

    @cached_property
    def edges(self) -> Numbers:
        """Places in the graph's arrays of citations."""
        graph, scope = self.graph, self.scope
        edges = graph.places(graph.cited, np.flatnonzero(self.works))
        if scope.clones and (clones := tuple(confirmed_clones())):
            edges = edges[~repeated_citations(graph, clones)[edges]]
        if scope.citing.conditions():
            edges = edges[select(graph, scope.citing)[graph.citing[edges]]]
        if scope.self_citations == SelfCitations.NOT_COAUTHORS:
            edges = edges[graph.independent[edges]]
        elif scope.self_citations == SelfCitations.NOT_AUTHOR and scope.works.author:
            edges = edges[~select(graph, Selection(author=scope.works.author[-1:]))[graph.citing[edges]]]
        return edges

    @cached_property
    def cited(self) -> Numbers:
        return self.graph.cited[self.edges]

    @cached_property
    def citing(self) -> Numbers:
        return self.graph.citing[self.edges]

    @cached_property
    def independent(self) -> Mask:
        return self.graph.independent[self.edges]

    @cached_property
    def received(self) -> Numbers:
        """How many of these citations each work receives, by its id."""
        return np.bincount(self.cited, minlength=self.graph.size)

    @cached_property
    def made(self) -> Numbers:
        return np.bincount(self.citing, minlength=self.graph.size)
