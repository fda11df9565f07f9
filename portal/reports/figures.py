"""Numbers as pages show them: each with the list of works behind it."""

from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.utils.translation import gettext as _

from portal.reports import metrics
from portal.reports.counting import Count
from portal.reports.scope import SelfCitations
from portal.reports.tables import Table

PER_PAGE = 50


class Figure(NamedTuple):
    label: Any
    value: float
    url: str


def headline_figures(count: Count) -> list[Figure]:
    scope, summary = count.scope, metrics.summary(count)
    independent = scope.counting(SelfCitations.NOT_COAUTHORS)
    figures = [
        Figure(_("Works"), summary.works, scope.works_url()),
        Figure(_("Citations"), summary.citations, scope.citations_url()),
        Figure(_("Without self-citations"), summary.independent, independent.citations_url()),
        Figure(_("h-index"), summary.h_index, scope.works_url(summary.h_index or 1)),
        Figure(_("i10"), summary.i10, scope.works_url(10)),
    ]
    if scope.self_citations:
        del figures[2]
    return figures


def table_page(table: Table, number: str | None) -> dict[str, Any]:
    """What reports/_table.html needs."""
    page = Paginator(range(len(table.ids)), PER_PAGE).get_page(number)
    start, stop = max(page.start_index() - 1, 0), page.end_index()
    rows = list(table.rows(start, stop))
    ranking = next((column.values[table.ids] for column in table.columns if column.key == table.order), None)
    for place, (id, row) in enumerate(zip(table.ids[start:stop].tolist(), rows, strict=True), start):
        row["figures"] = [Figure(column.label, row[column.key], column.link(id)) for column in table.columns]
        if ranking is not None:
            row["rank"] = 1 + int((ranking[:place] > ranking[place]).sum())  # equals share a rank
            row["share"] = f"{ranking[place] / ranking[0]:.1%}" if ranking[place] else ""
    return {"table": table, "page": page, "rows": rows}
