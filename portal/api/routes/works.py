from typing import Any

from django.db.models import F
from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from portal.api.auth import anyone
from portal.api.schemas import Csl, Id, Named, Page, Window, Work
from portal.catalogue import models
from portal.catalogue.bibliographies import references_of
from portal.reports.subjects import survivor_or_404

router = Router(auth=anyone, tags=["Works"])


class WorkInFull(Work):
    authors: list[Named]

    @staticmethod
    def resolve_authors(work: models.Work) -> list[models.Author]:
        return list(models.Author.objects.filter(authorships__work=work).order_by("authorships__position"))


class Reference(Schema):
    id: int = Field(description="The mention's id, for corrections")
    work: int = Field(description="The cited work")
    record: Csl


class WorkFilter(Window):
    author: Id | None = None
    venue: Id | None = None
    held: bool | None = None


def visible_work(request: HttpRequest, id: int) -> models.Work:
    return survivor_or_404(models.Work.objects.visible_to(request.user), id)


@router.get("/works", response=Page[Work])
def list_works(request: HttpRequest, query: Query[WorkFilter]) -> dict[str, Any]:
    """The catalogue, most cited first."""
    wanted = {"authorships__author": query.author, "venue": query.venue, "held": query.held}
    works = models.Work.objects.visible_to(request.user).filter(**{k: v for k, v in wanted.items() if v is not None})
    return query.of((works.distinct() if query.author else works).order_by("-citation_count", "id"))


@router.get("/works/{int:id}", response=WorkInFull)
def get_work(request: HttpRequest, id: int) -> models.Work:
    """One work. The id of a work that was merged away gives the survivor."""
    return visible_work(request, id)


@router.get("/works/{int:id}/citations", response=Page[Work])
def list_citations(request: HttpRequest, id: int, window: Query[Window]) -> dict[str, Any]:
    """The works that cite it, newest first."""
    citing = models.Work.objects.filter(citations_made__cited=visible_work(request, id))
    return window.of(citing.order_by(F("year").desc(nulls_last=True), "id"))


@router.get("/works/{int:id}/references", response=list[Reference])
def list_references(request: HttpRequest, id: int) -> list[dict[str, Any]]:
    """Its bibliography, in printed order. Citing sentences come only with the right to read the full text."""
    work = visible_work(request, id)
    references = references_of([work.id], models.Standing.lowest_seen_by(request.user)).get(work.id, [])
    sources = models.Source.objects.in_bulk({reference.source_id for reference in references})
    for reference in references:
        if not sources[reference.source_id].is_readable_by(request.user):
            reference.record.pop("contexts", None)
    return [{"id": reference.id, "work": reference.work_id, "record": reference.record} for reference in references]
