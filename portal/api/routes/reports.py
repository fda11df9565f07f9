from dataclasses import asdict
from typing import Any, Literal, TypeAlias

from django.http import HttpRequest
from ninja import Field, Query, Router
from ninja.errors import HttpError

from portal.api.auth import anyone
from portal.api.schemas import Id, Named, Page, Window
from portal.reports import metrics
from portal.reports.counting import Count
from portal.reports.reports import REPORTS
from portal.reports.scope import Clones, Scope, SelfCitations
from portal.reports.subjects import survivor_or_404, visible_authors

router = Router(auth=anyone, tags=["Authors and reports"])

ReportName: TypeAlias = Literal[tuple(REPORTS)]  # type: ignore[valid-type]


class Author(Named):
    works: int
    citations: int
    independent: int = Field(description="Citations from works that share no author with the cited one")
    h_index: int
    i10: int


class ReportQuery(Window):
    q: str = Field("", description="Count the works that this search finds")
    collection: Id | None = None
    author: Id | None = None
    venue: Id | None = None
    since: int | None = Field(None, description="First year of publication")
    until: int | None = Field(None, description="Last year of publication")
    citing_since: int | None = Field(None, alias="citing-since", description="First year of citation")
    citing_until: int | None = Field(None, alias="citing-until", description="Last year of citation")
    self_citations: SelfCitations | None = Field(None, alias="self", description="Which self-citations to leave out")
    clones: Clones | None = Field(None, description="`once` counts the citations of confirmed clones once")
    order: str = Field("", description="The figure to rank by")
    year: int | None = Field(None, description="For impact: the year of citation")


@router.get("/authors/{int:id}", response=Author)
def get_author(request: HttpRequest, id: int) -> dict[str, Any]:
    """One person's figures. `/works?author=ID` lists the works, and `/reports/authors` all people."""
    author = survivor_or_404(visible_authors(request.user), id)
    return {"id": author.id, "name": author.name} | asdict(metrics.summary(Count(Scope().of(author=author.id))))


@router.get("/reports/{name}", response=Page[dict[str, Any]])
def get_report(request: HttpRequest, name: ReportName, query: Query[ReportQuery]) -> dict[str, Any]:
    """A report's rows. It takes every parameter that the report's page has in its address."""
    report = REPORTS[name]
    form = report.form(request.GET, request.user)
    if not form.is_valid():
        raise HttpError(form.status(), " ".join(form.problems()))
    table = report.table(Count(form.scope), form.cleaned_data)
    return {"total": len(table.ids), "items": list(table.rows(query.rows.start, query.rows.stop))}
