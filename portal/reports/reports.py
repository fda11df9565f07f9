"""The reports. Pages, downloads and the `report` command all print these tables."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from django.utils.translation import gettext_lazy as _

from portal.catalogue.models.common import Visitor
from portal.reports import metrics, tables
from portal.reports.counting import Count
from portal.reports.forms import ReportForm
from portal.reports.graph import Mask, Numbers
from portal.reports.scope import ANY_YEAR, Scope, SelfCitations
from portal.reports.tables import Column, Subject, Table

Options = Mapping[str, Any]
IMPACT_LABELS = {
    2: (_("Two-year impact"), _("Citations, two years"), _("Works, two years")),
    5: (_("Five-year impact"), _("Citations, five years"), _("Works, five years")),
}


def _ranking(subject: Subject, among: Mask, columns: Sequence[Column], options: Options) -> Table:
    chosen = next((column for column in columns if column.key == options.get("order")), columns[0])
    return Table(subject, metrics.ranked(chosen.values, among), columns, chosen.key)


def _citation_columns(count: Count) -> list[Column]:
    scope, strict = count.scope, count.scope.counting(SelfCitations.NOT_COAUTHORS)
    independent = np.bincount(count.cited[count.independent], minlength=count.graph.size)
    return [
        Column("citations", _("Citations"), count.received, lambda id: scope.of(work=id).citations_url()),
        Column("independent", _("Without self-citations"), independent, lambda id: strict.of(work=id).citations_url()),
    ]


def works(count: Count, options: Options) -> Table:
    return _ranking(tables.WORKS, count.works, _citation_columns(count), options)


def wanted(count: Count, options: Options) -> Table:
    among = count.works & ~count.graph.held & (count.received > 0)
    return _ranking(tables.WORKS, among, _citation_columns(count), options)


def pagerank(count: Count, options: Options) -> Table:
    columns = _citation_columns(count)
    rank = Column("pagerank", _("PageRank"), metrics.pagerank(count), columns[0].link)
    return _ranking(tables.WORKS, count.works, [rank, *columns], options)


def _groups(subject: Subject, tallies: metrics.Tallies, scope: Scope, options: Options) -> Table:
    def of(id: int) -> Scope:
        return scope.of(**{subject.name: id})

    columns = [
        Column("citations", _("Citations"), tallies.citations, lambda id: of(id).citations_url()),
        Column("works", _("Works"), tallies.works, lambda id: of(id).works_url()),
        Column("h_index", _("h-index"), tallies.h_index, lambda id: of(id).works_url(int(tallies.h_index[id]) or 1)),
        Column("i10", _("i10"), tallies.i10, lambda id: of(id).works_url(10)),
    ]
    return _ranking(subject, tallies.works > 0, columns, options)


def authors(count: Count, options: Options) -> Table:
    return _groups(tables.AUTHORS, metrics.author_tallies(count), count.scope, options)


def venues(count: Count, options: Options) -> Table:
    return _groups(tables.VENUES, metrics.venue_tallies(count), count.scope, options)


def impact_year(count: Count, options: Options) -> int:
    return options.get("year") or metrics.latest_impact_year(count.graph)


def impact(count: Count, options: Options) -> Table:
    year, columns = impact_year(count, options), []
    for span, labels in IMPACT_LABELS.items():
        figures, window = metrics.impact(count, year, span), metrics.impact_scope(count.scope, year, span)
        citations, works = (partial(_of_venue, window, url) for url in (Scope.citations_url, Scope.works_url))
        columns += [
            Column(f"impact_{span}", labels[0], figures.impact, citations),
            Column(f"citations_{span}", labels[1], figures.citations, citations),
            Column(f"works_{span}", labels[2], figures.works, works),
        ]
    among = columns[-1].values >= (options.get("least") or 1)
    among[0] = False
    return _ranking(tables.VENUES, among, columns, options)


def _of_venue(scope: Scope, url: Callable[[Scope], str], venue: int) -> str:
    return url(scope.of(venue=venue))


def years(count: Count, options: Options) -> Table:
    def during(year: int) -> dict[str, Any]:
        return {"since": year, "until": year} if year else {"undated": True}

    scope = count.scope
    works, published, received = (metrics.by_year(count.graph, v) for v in (count.works, count.received, count.made))
    columns = [
        Column("works", _("Works published"), works, lambda year: scope.of(**during(year)).works_url()),
        Column("citations", _("Citations to them"), published, lambda year: scope.of(**during(year)).citations_url()),
        Column("received", _("Citations received"), received, lambda year: scope.by(**during(year)).citations_url()),
    ]
    return Table(tables.YEARS, np.flatnonzero(works + received)[::-1], columns)


def citations(count: Count, options: Options) -> Table:
    """Each citation: the most-cited work's first, and the latest of those first."""
    cited, citing = _places(count.received, count.received > 0), _places(count.graph.year, count.made > 0)
    keys = cited[count.cited] * count.graph.size + citing[count.citing]  # one key sorts faster than four
    return Table(tables.citations_in(count), np.argsort(keys), [])


def _places(values: Numbers, among: Mask) -> Numbers:
    """Each work's place in a ranking."""
    places, ids = np.zeros_like(values), metrics.ranked(values, among)
    places[ids] = np.arange(len(ids))
    return places


@dataclass(frozen=True)
class Report:
    name: str
    title: Any
    explanation: Any
    table: Callable[[Count, Options], Table]
    filters: Sequence[str] = (
        *("q", "collection", "since", "until"),
        *("self", "citing-collection", "citing-since", "citing-until", "clones"),
    )

    def form(self, data: Mapping[str, Any], user: Visitor) -> ReportForm:
        form = ReportForm(data, user)
        form.rows_are_authors, form.has_own_years = self.table is authors, self.table is impact
        return form

    def fitted(self, scope: Scope) -> Scope:
        """The nearest scope that has a meaning in this report."""
        if self.table is impact:
            scope = scope.of(**ANY_YEAR).by(**ANY_YEAR)
        elif self.table is wanted:  # no collection holds such a work, but one may cite it
            scope = scope.of(collection=None, held="").by(collection=scope.citing.collection or scope.works.collection)
        return scope.applicable(self.table is authors)


REPORTS = {
    report.name: report
    for report in [
        Report(
            "years",
            _("Overview"),
            _("Citations by the year they were received, and by the year of the work cited."),
            years,
        ),
        Report(
            "works",
            _("Most-cited works"),
            _("A citation is one work citing another, however often it mentions it."),
            works,
        ),
        Report("authors", _("Most-cited authors"), _("Every author of a work has all of its citations."), authors),
        Report(
            "venues",
            _("Most-cited venues"),
            _("Journals, proceedings and edited books, with the spellings of each name joined."),
            venues,
        ),
        Report(
            "impact",
            _("Journal impact"),
            _(
                "Citations in one year to a venue's works of the two or five years before, divided by the number of "
                "those works that this library knows. It is not the publisher's impact factor."
            ),
            impact,
            ("q", "collection", "year", "least", "self", "clones", "citing-collection", "held"),
        ),
        Report(
            "pagerank",
            _("PageRank"),
            _(
                "A citation weighs more when it comes from a work that is itself much cited. The average work in the "
                "library has 1."
            ),
            pagerank,
        ),
        Report(
            "wanted",
            _("Cited but not held"),
            _(
                "Works that the library's documents cite, but of which it has no file or record: a list for "
                "acquisitions."
            ),
            wanted,
            ("q", "self", "since", "until", "citing-q", "citing-collection", "citing-since", "citing-until", "clones"),
        ),
        Report("citations", _("All citations"), _("Each cited work, with every work that cites it."), citations),
    ]
}
