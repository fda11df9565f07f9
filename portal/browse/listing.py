"""Pages of works for parts/listing.html: those of a scope, and those that cite them."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from django.core.paginator import Paginator
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from extraction.record import Context
from portal.catalogue.models import Access, Mention, Work
from portal.catalogue.models.common import Visitor
from portal.reports.counting import Count
from portal.reports.graph import Graph, Mask, Numbers
from portal.reports.metrics import ranked

PER_PAGE = 20
ORDERS = {"citations": _("Most cited"), "newest": _("Newest"), "oldest": _("Oldest")}


@dataclass
class Entry:
    work: Work
    citations: int
    citations_url: str = ""  # by default, the list on the work's own page
    note: str = ""
    note_url: str = ""
    self_citation: bool = False
    sentences: list[Context] = field(default_factory=list)


def works_by_id(ids: Collection[int]) -> dict[int, Work]:
    return Work.objects.public().defer("corrections", "provenance", "variants").in_bulk(ids)


def citing_sentences(cited: int, citing: Collection[int], user: Visitor) -> dict[int, list[Context]]:
    """Where each of these works cites the one. A sentence is full text, so only those who may read its file see it."""
    bibliographies = Mention.objects.describing().ids_in(citing)
    references = Mention.objects.visible_to(user).filter(
        work=cited, cited_in__in=bibliographies, source__access__gte=Access.lowest_open_to(user)
    )
    sentences: dict[int, dict[str, Context]] = defaultdict(dict)
    for work, record in references.order_by("id").values_list("cited_in__work", "record"):
        for context in record.get("contexts", []):
            sentences[work].setdefault(context["sentence"], context)
    return {work: list(distinct.values()) for work, distinct in sentences.items()}


def _listing(request: HttpRequest, graph: Graph, among: Mask, citations: Numbers, default: str) -> dict[str, Any]:
    order = request.GET.get("order", "")
    order = order if order in ORDERS else default
    if order == "oldest":
        ids = ranked(np.where(graph.year > 0, -graph.year, -np.inf), among)
    else:
        ids = ranked(citations if order == "citations" else graph.year, among)
    page = Paginator(range(len(ids)), PER_PAGE).get_page(request.GET.get("page"))
    shown = ids[list(page)].tolist()
    works = works_by_id(shown)
    entries = [Entry(works[id], int(citations[id])) for id in shown if id in works]
    return {"ids": ids, "page": page, "entries": entries, "order": order, "orders": ORDERS}


def cited_works(request: HttpRequest, count: Count, least: int = 0) -> dict[str, Any]:
    listing = _listing(request, count.graph, count.works & (count.received >= least), count.received, "citations")
    if count.scope.self_citations or count.scope.citing.conditions():
        for entry in listing["entries"]:
            entry.citations_url = count.scope.of(work=entry.work.id).citations_url()
    return listing


def citing_works(request: HttpRequest, count: Count) -> dict[str, Any]:
    listing = _listing(request, count.graph, count.made > 0, count.graph.citation_counts, "newest")
    entries = {entry.work.id: entry for entry in listing["entries"]}
    if cited := count.scope.works.work:
        own = set(count.citing[~count.independent].tolist())
        sentences = citing_sentences(cited, entries, request.user)
        for id, entry in entries.items():
            entry.self_citation, entry.sentences = id in own, sentences.get(id, [])
    else:
        for id, entry in entries.items():
            made = int(count.made[id])
            entry.note = _("cites %(count)d of the selected works") % {"count": made}
            entry.note_url = count.scope.by(work=id).works_url(least=1)
    return listing
