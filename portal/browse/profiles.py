"""The pages of authors, venues and collections."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from portal.browse.listing import cited_works
from portal.catalogue.models import Author, Collection, Standing, Venue, Work
from portal.reports import charts, metrics
from portal.reports.counting import Count
from portal.reports.figures import headline_figures
from portal.reports.graph import Numbers
from portal.reports.scope import Scope, SelfCitations
from portal.reports.subjects import survivor_or_404, visible_authors, visible_collections, visible_venues
from portal.reports.tables import AUTHORS, VENUES, Subject

LEADERS = 8
HIDDEN_SHOWN = 50
WORKS_OF = {"author": "authorships__author", "venue": "venue", "collection": "holdings__collection"}


class Leader(NamedTuple):
    name: str
    url: str
    value: int
    value_url: str


def author(request: HttpRequest, id: int) -> HttpResponse:
    return _profile(request, "author", id, survivor_or_404(visible_authors(request.user), id))


def venue(request: HttpRequest, id: int) -> HttpResponse:
    return _profile(request, "venue", id, survivor_or_404(visible_venues(request.user), id))


def collection(request: HttpRequest, id: int) -> HttpResponse:
    return _profile(request, "collection", id, get_object_or_404(visible_collections(request.user), id=id))


def _profile(request: HttpRequest, kind: str, id: int, subject: Author | Venue | Collection) -> HttpResponse:
    if subject.id != id:
        return redirect(kind, subject.id)
    choices = {"": _("All citations"), SelfCitations.NOT_COAUTHORS.value: _("Without self-citations")}
    if kind == "author":
        choices[SelfCitations.NOT_AUTHOR.value] = _("Without the author's own")
    chosen = request.GET.get("self", "")
    count = Count(Scope().of(**{kind: id}).counting(chosen if chosen in choices else ""))
    context: dict[str, Any] = {
        kind: subject,
        "subject": subject,
        "scope": count.scope,
        "choices": choices,
        "figures": headline_figures(count),
        "chart": charts.by_year_received(count),
        "listing": cited_works(request, count),
        "circles": _circles(count, kind, id),
    }
    if Standing.lowest_seen_by(request.user) == Standing.HIDDEN:
        hidden = Work.objects.filter(standing=Standing.HIDDEN, **{WORKS_OF[kind]: id})
        context["hidden"] = hidden.order_by("-id")[:HIDDEN_SHOWN]
    return render(request, f"browse/{kind}.html", context)


def _circles(count: Count, kind: str, id: int) -> list[tuple[str, str, list[Leader]]]:
    """Who writes these works, where they appear, and who cites them."""
    graph, scope, person = count.graph, count.scope, id if kind == "author" else 0
    writers = _leaders(AUTHORS, metrics.by_author(graph, count.works), lambda a: scope.of(author=a).works_url(), person)
    citers = _leaders(AUTHORS, metrics.by_author(graph, count.made), lambda a: scope.by(author=a).citations_url())
    sources = _leaders(VENUES, metrics.by_venue(graph, count.made), lambda v: scope.by(venue=v).citations_url())
    circles = [
        (_("Co-authors") if person else _("Authors"), _("Works"), writers),
        (_("Cited by authors"), _("Citations"), citers),
        (_("Cited in venues"), _("Citations"), sources),
    ]
    if kind != "venue":
        homes = _leaders(VENUES, metrics.by_venue(graph, count.works), lambda v: scope.of(venue=v).works_url())
        circles.insert(1, (_("Published in"), _("Works"), homes))
    return circles


def _leaders(subject: Subject, values: Numbers, link: Callable[[int], str], but: int = 0) -> list[Leader]:
    top = dict(metrics.leaders(values, LEADERS, but))
    return [Leader(name, reverse(subject.name, args=[id]), top[id], link(id)) for id, name in subject.describe([*top])]
