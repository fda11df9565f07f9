from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _

from portal.reports import charts
from portal.reports.counting import Count
from portal.reports.figures import headline_figures, table_page
from portal.reports.files import MEDIA_TYPES, report_file, workbook_limit
from portal.reports.forms import ReportForm
from portal.reports.reports import REPORTS, Report, impact_year
from portal.reports.scope import Scope, SelfCitations
from portal.reports.tables import Table

SHORT_TITLES = {"works": _("Works"), "authors": _("Authors"), "venues": _("Venues")}


def report(request: HttpRequest, name: str = "years", format: str = "") -> HttpResponseBase:
    if name not in REPORTS or (format and format not in MEDIA_TYPES):
        raise Http404
    report = REPORTS[name]
    form = report.form(request.GET, request.user)
    if not form.is_valid():
        return render(request, "reports/report.html", _frame(report, form, Scope()), status=form.status())
    count = Count(form.scope)
    table = report.table(count, form.cleaned_data)
    if format:
        return _download(report, table, form, format)
    return _page(request, report, form, count, table)


def _download(report: Report, table: Table, form: ReportForm, format: str) -> HttpResponseBase:
    content = report_file(
        format, table, report.title, form, workbook_limit(len(table.ids)) if format == "xlsx" else None
    )
    disposition = content_disposition_header(True, f"citarium-{report.name}.{format}")
    return StreamingHttpResponse(content, MEDIA_TYPES[format], headers={"Content-Disposition": disposition})


def _page(request: HttpRequest, report: Report, form: ReportForm, count: Count, table: Table) -> HttpResponse:
    context = _frame(report, form, count.scope) | table_page(table, request.GET.get("page"))
    context["workbook_limit"] = workbook_limit(len(table.ids))
    if report.name == "years":
        context["figures"] = headline_figures(count)
        context["received"], context["published"] = charts.by_year_received(count), charts.by_year_published(count)
    elif report.name == "impact":
        context["year"] = form.fields["year"].widget.attrs["placeholder"] = impact_year(count, form.cleaned_data)
    return render(request, "reports/report.html", context)


def _frame(report: Report, form: ReportForm, scope: Scope) -> dict[str, Any]:
    """The tabs, which keep the scope, and the filters."""
    tabs = [
        (other, SHORT_TITLES.get(name, other.title), reverse("report", args=[name]) + other.fitted(scope).query())
        for name, other in REPORTS.items()
    ]
    if not (scope.works.author or form.rows_are_authors):
        choices = [choice for choice in SelfCitations.choices if choice[0] != SelfCitations.NOT_AUTHOR]
        form.fields["self"].widget.choices = choices
    kept = [
        (name, value)
        for name, given in scope.parameters().items()
        for value in (given if isinstance(given, tuple) else [given])
        if name not in report.filters
    ]
    return {"report": report, "form": form, "tabs": tabs, "filters": [form[n] for n in report.filters], "kept": kept}
