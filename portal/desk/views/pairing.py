"""Two or more works: choosing the other, comparing them, and ruling on them."""

import re

from django.contrib import messages
from django.contrib.auth.models import User
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from portal.catalogue.canopies import StoredCatalogue, load_variants
from portal.catalogue.models import Mention, Separation, Work
from portal.desk import operations
from portal.desk.comparison import best_known_first, compare
from portal.desk.fields import SHAPES
from portal.desk.models import Relation
from portal.desk.views.common import DeskRequest, attempt, current, desk_page, go_on, number, numbers
from portal.index.interface import IndexUnavailable
from portal.search.finding import find_works
from portal.search.request import Search

OFFERED = 15
MOST_COMPARED = 6


@desk_page
def choose(request: DeskRequest, id: int) -> HttpResponse:
    """Find a work to compare this one with, or to move the mentions in the query to."""
    work, moving = current(request, Work, id), numbers(request.GET, "mention")
    target = number(request.POST, "target")
    if target and attempt(request, operations.move_mentions, moving, target, seen=request.seen):
        return go_on(request, "desk:work", target)
    query = request.GET.get("q", "").strip()
    try:
        found = _sought(query, request.user) if query else _alike(work, request.user)
    except IndexUnavailable:
        found = []
        messages.error(request, _("Search is not answering. Enter the other work's number or address instead."))
    context = {
        "work": work,
        "query": query,
        "moving": Mention.objects.filter(id__in=moving).order_by("id"),
        "found": [other for other in found if other != work],
    }
    return render(request, "desk/choose.html", context)


def _sought(query: str, user: User) -> list[Work]:
    named = re.fullmatch(r"(?:#|\S*/works/)?(\d{1,18})(?:/\S*)?", query)
    if named and (work := Work.objects.filter(id=named[1]).first()):
        return list(Work.objects.visible_to(user).filter(id=work.merged_into_id or work.id))
    return find_works(Search(query), user, limit=OFFERED).works


def _alike(work: Work, user: User) -> list[Work]:
    from linking.terms import canopy_terms

    records = [work.record, *(mention.record for mention in load_variants([work.id])[work.id])]
    terms = {term for record in records for term in canopy_terms(record)}
    ids = StoredCatalogue().candidates([sorted(terms)], OFFERED)[0] if terms else []
    works = Work.objects.visible_to(user).in_bulk(ids)
    return [works[id] for id in ids if id in works]


@desk_page
def comparison(request: DeskRequest) -> HttpResponse:
    asked = list(Work.objects.filter(id__in=numbers(request.GET, "work")))
    if not asked:
        raise Http404
    if len(asked) > MOST_COMPARED:
        messages.error(request, _("Select at most %(limit)d at once.") % {"limit": MOST_COMPARED})
        return redirect("desk:work", asked[0].id)
    if request.method == "POST" and (ruled := _rule(request, asked)):
        return go_on(request, "desk:work", ruled)
    works = best_known_first(list({work.merged_into or work for work in asked}))
    if len(works) == 1:
        return redirect("desk:work", works[0].id)
    context = {
        "works": works,
        "rows": compare(works),
        "types": Relation.Type.choices,
        "apart": Separation.objects.filter(work__in=works, other__in=works).exists(),
    }
    return render(request, "desk/compare.html", context)


def _rule(request: DeskRequest, asked: list[Work]) -> int | None:
    """Carry out the librarian's verdict, and return the work to show next."""
    sent, seen = request.POST, request.seen
    works = {work.id: work for work in asked}
    action = sent.get("action")
    first = number(sent, "subject" if action == "relate" else "survivor")
    if first not in works:
        raise Http404
    others = [id for id in works if id != first]
    if action == "merge":
        chosen = {
            field: works[id].record.get(field) for field in SHAPES if (id := number(sent, f"take-{field}")) in works
        }
        done = attempt(request, operations.merge_works, first, others, chosen, seen=seen)
    elif action == "relate" and others:
        done = attempt(request, operations.relate_works, first, sent.get("type", ""), others[0], seen=seen)
    else:
        done = attempt(request, operations.keep_apart, first, others, seen=seen)
    return first if done else None
