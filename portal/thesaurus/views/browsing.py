from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import get_language

from portal.catalogue.models.common import Visitor
from portal.desk.views.common import paged
from portal.thesaurus.indexing import works_waiting
from portal.thesaurus.models import Subject, Thesaurus
from portal.thesaurus.tree import branches, find_subjects, works_under

PER_PAGE = 100
MOST_CITED = 10


def subjects(request: HttpRequest) -> HttpResponse:
    """The top of the first thesaurus, or the subjects of all that a query finds."""
    if query := request.GET.get("q", "").strip():
        context = {"query": query} | _listing(request, find_subjects(query, request.user))
        return _top(request, None, context)
    thesauri = _thesauri(request.user)
    first = thesauri.exclude(name=Thesaurus.LEARNED).first() or thesauri.first()
    return thesaurus(request, first.id) if first else _top(request, None, {})


def thesaurus(request: HttpRequest, id: int) -> HttpResponse:
    shown = get_object_or_404(_thesauri(request.user), id=id)
    return _top(
        request, shown, _listing(request, Subject.objects.visible_to(request.user).filter(thesaurus=id, parent=None))
    )


def subject(request: HttpRequest, id: int) -> HttpResponse:
    visible = Subject.objects.visible_to(request.user)
    shown = get_object_or_404(visible, id=id)
    context = {
        "subject": shown,
        "totals": branches([shown], request.user)[0],
        "works": works_under(id, request.user)[:MOST_CITED],
    }
    return render(request, "thesaurus/subject.html", context | _listing(request, visible.filter(parent=id)))


def _thesauri(user: Visitor) -> QuerySet[Thesaurus]:
    if getattr(user, "is_staff", False):
        return Thesaurus.objects.all()
    return Thesaurus.objects.filter(
        Exists(Subject.objects.visible_to(user).filter(thesaurus=OuterRef("id"), parent=None))
    )


def _top(request: HttpRequest, shown: Thesaurus | None, context: dict[str, Any]) -> HttpResponse:
    waiting = works_waiting() if request.user.is_staff else 0
    frame = {"thesauri": _thesauri(request.user), "thesaurus": shown, "waiting": waiting}
    return render(request, "thesaurus/subjects.html", frame | context)


def _listing(request: HttpRequest, listed: QuerySet[Subject]) -> dict[str, Any]:
    names = ("ru", "en") if get_language() == "ru" else ("en", "ru")
    page = paged(request, listed.order_by("code", *names, "id"), PER_PAGE)
    return {"page": page, "branches": branches(page, request.user)}
