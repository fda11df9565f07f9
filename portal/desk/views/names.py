"""Authors and venues, which share one page."""

from collections.abc import Callable
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render

from portal.catalogue.models import Author, Standing, Venue, Work
from portal.desk import operations
from portal.desk.groupings import AUTHORS, VENUES, Grouping, printed_name
from portal.desk.models import Operation
from portal.desk.views.common import DeskRequest, attempt, current, desk_page, numbers, paged

OFFERED = 30
SAMPLE_WORKS = 2
MEMBERS_PER_PAGE = 200


@desk_page
def author(request: DeskRequest, id: int) -> HttpResponse:
    person = current(request, Author, id)
    if request.method == "POST":
        _act(request, id, operations.merge_authors, operations.split_author, operations.rename_author)
        return redirect("desk:author", id)
    members = person.authorships.filter(work__standing__gte=Standing.HIDDEN).select_related("work")
    page = paged(request, members.order_by("-work__year", "id"), MEMBERS_PER_PAGE)
    size = Count("authorships", filter=Q(authorships__work__standing__gte=Standing.HIDDEN))
    others = _others(request, AUTHORS, person).annotate(size=size)
    context = {"page": page, "members": [(member, printed_name(member)) for member in page]}
    return _page(request, "desk/author.html", person, others, context)


@desk_page
def venue(request: DeskRequest, id: int) -> HttpResponse:
    place = current(request, Venue, id)
    if request.method == "POST":
        _act(request, id, operations.merge_venues, operations.split_venue, operations.rename_venue)
        return redirect("desk:venue", id)
    others = _others(request, VENUES, place).annotate(
        size=Count("works", filter=Q(works__standing__gte=Standing.HIDDEN))
    )
    page = paged(request, place.names.order_by("name"), MEMBERS_PER_PAGE)
    return _page(request, "desk/venue.html", place, others, {"page": page})


def _act(request: DeskRequest, id: int, *choices: Callable[..., Operation]) -> None:
    merge, split, rename = choices
    sent, name = request.POST, request.POST.get("name", "").strip()
    if sent.get("action") == "merge":
        attempt(request, merge, id, numbers(sent, "other"), seen=request.seen)
    elif sent.get("action") == "split":
        attempt(request, split, id, numbers(sent, "member"), name, seen=request.seen)
    else:
        attempt(request, rename, id, name, seen=request.seen)


def _others(request: DeskRequest, grouping: Grouping, owner: Any) -> QuerySet[Any]:
    """Those that the query names, or else those whose names are like this one's."""
    others = grouping.owner.objects.filter(merged_into=None).exclude(id=owner.id)
    words = request.GET.get("q", "").replace("\0", "").replace(",", " ").split()[:8]
    if not words:
        alike = grouping.member.objects.filter(block__in=grouping.members([owner.id]).values("block"))
        return others.filter(id__in=alike.values(grouping.field))
    if (id := words[0].lstrip("#")).isdecimal() and len(words) == 1 and len(id) < 19:
        return others.filter(id=id)
    # SQLite folds the case of ASCII letters only.
    spellings = ({word, word.lower(), word.capitalize(), word.upper()} for word in words)
    return others.filter(*(Q.create([("name__icontains", form) for form in forms], Q.OR) for forms in spellings))


def _page(
    request: DeskRequest, template: str, owner: Any, others: QuerySet[Any], context: dict[str, Any]
) -> HttpResponse:
    works = Work.objects.visible_to(request.user).order_by("-citation_count", "id")
    field = "authorships__author" if isinstance(owner, Author) else "venue"
    offered = others.filter(size__gt=0).order_by("-size", "id")[:OFFERED]
    context |= {
        "owner": owner,
        "others": [(other, works.filter(**{field: other})[:SAMPLE_WORKS]) for other in offered],
        "operations": Operation.objects.about(type(owner), [owner.id]).listed()[:10],
    }
    return render(request, template, context)
