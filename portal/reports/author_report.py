"""An author's citation report, made for printing."""

from collections import Counter
from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from portal.catalogue.models import Work
from portal.exports.styles import gost
from portal.reports import charts, metrics, reports
from portal.reports.counting import Count
from portal.reports.figures import headline_figures
from portal.reports.files import workbook_limit
from portal.reports.forms import ScopeForm
from portal.reports.subjects import survivor_or_404, visible_authors

LINES_PER_PART = 1000
FILTERS = ("self", "clones", "since", "until", "citing-since", "citing-until")


def author_report(request: HttpRequest, id: int) -> HttpResponse:
    author = survivor_or_404(visible_authors(request.user), id)
    if author.id != id:
        return redirect("author-report", author.id)
    form = ScopeForm({name: request.GET.get(name) for name in FILTERS} | {"author": id}, request.user)
    context = {"author": author, "form": form, "filters": [form[name] for name in FILTERS]}
    if not form.is_valid():
        return render(request, "reports/author.html", context, status=form.status())

    count = Count(form.scope)
    context |= {
        "today": date.today(),
        "scope": form.scope,
        "conditions": [condition for condition in form.conditions() if condition.value != author],
        "figures": headline_figures(count),
        "chart": charts.by_year_received(count),
        "workbook_limit": workbook_limit(len(count.edges)),
    }
    return render(request, "reports/author.html", context | _part(count, request.GET.get("page")))


def _part(count: Count, number: str | None) -> dict[str, Any]:
    """A line for each citation, then one for each work that has none. Numbering runs on through the parts."""
    order = reports.citations(count, {}).ids
    lines = list(zip(*(side[order].tolist() for side in (count.cited, count.citing, count.independent)), strict=True))
    uncited = metrics.ranked(count.graph.year, count.works & (count.received == 0))
    lines += [(work, None, True) for work in uncited.tolist()]
    page = Paginator(lines, LINES_PER_PART).get_page(number)
    earlier = Counter(cited for cited, _, _ in lines[: max(page.start_index() - 1, 0)])
    records = Work.objects.filter(id__in={id for line in page for id in line[:2]}).values_list("id", "record")
    texts = {id: gost(record) for id, record in records}
    works = [
        {
            "id": work,
            "text": texts[work],
            "citations": int(count.received[work]),
            "url": count.scope.of(work=work).citations_url(),
            "citers": [(citing, texts[citing], independent) for _, citing, independent in own_lines if citing],
            "first_number": earlier[work] + 1,
        }
        for work, own_lines in groupby(page, itemgetter(0))
    ]
    return {"page": page, "works": works, "first_number": len(earlier.keys() - {line[0] for line in page}) + 1}
