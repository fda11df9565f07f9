"""What lies around a work in the graph."""

from typing import Any

import numpy as np
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from portal.browse.listing import Entry, works_by_id
from portal.browse.templatetags.records import byline, heading, imprint
from portal.catalogue.models import Work
from portal.catalogue.models.common import Visitor
from portal.reports import metrics
from portal.reports.graph import Graph
from portal.reports.scope import Scope
from portal.search.similar import similar_works

RELATED = 5
ON_EACH_SIDE = 12


def related_works(graph: Graph, work: Work, user: Visitor) -> list[tuple[str, list[Entry]]]:
    together = metrics.leaders(metrics.cited_together(graph, work.id), RELATED, but=work.id)
    sharing = metrics.leaders(metrics.shared_references(graph, work.id), RELATED, but=work.id)
    works = works_by_id([id for id, _count in together + sharing])

    def cited_with(id: int, count: int) -> Entry:
        note = ngettext("cited together %(count)d time", "cited together %(count)d times", count) % {"count": count}
        return Entry(works[id], 0, note=note, note_url=Scope().of(cites=work.id).of(cites=id).works_url())

    def citing_alike(id: int, count: int) -> Entry:
        note = ngettext("%(count)d shared reference", "%(count)d shared references", count) % {"count": count}
        return Entry(works[id], 0, note=note, note_url=Scope().of(cited_by=work.id).of(cited_by=id).works_url())

    groups = [
        (_("Cited together with it"), [cited_with(id, count) for id, count in together if id in works]),
        (_("Citing the same works"), [citing_alike(id, count) for id, count in sharing if id in works]),
        (_("Similar in text"), [Entry(similar, 0) for similar in similar_works(work, user, RELATED)]),
    ]
    return [(title, entries) for title, entries in groups if entries]


def neighbourhood(graph: Graph, work: Work) -> dict[str, Any]:
    """The most cited of the works that it cites and of those that cite it, and all citations among them."""
    references, citers = graph.mask(graph.references([work.id])), graph.mask(graph.citers([work.id]))
    sides = {"references": references, "citers": citers & ~references}
    chosen = {
        side: metrics.ranked(graph.citation_counts, among)[:ON_EACH_SIDE].tolist() for side, among in sides.items()
    }
    works = works_by_id([id for ids in chosen.values() for id in ids])
    shown = graph.mask([work.id, *works])
    edges = np.flatnonzero(shown[graph.citing])
    edges = edges[shown[graph.cited[edges]]]
    return {
        "work": _node(work),
        **{side: [_node(works[id]) for id in ids if id in works] for side, ids in chosen.items()},
        "citations": np.column_stack([graph.citing[edges], graph.cited[edges]]).tolist(),
    }


def _node(work: Work) -> dict[str, Any]:
    first, *_others = work.record.get("author") or work.record.get("editor") or [{}]
    return {
        "id": work.id,
        "url": work.get_absolute_url(),
        "name": first.get("family") or first.get("literal") or heading(work.record),
        "year": work.year,
        "title": heading(work.record),
        "description": " · ".join(filter(None, [byline(work.record), imprint(work.record)])),
        "citations": work.citation_count,
        "held": work.held,
    }
