"""A suspicion of plagiarism is for librarians alone, so every page here is."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.forms import model_to_dict
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from extraction.errors import UnreadableFile
from extraction.record import Record
from linking.similarity.passages import Document, marked
from portal.accounts.roles import SignedInRequest, librarian_required
from portal.catalogue.models import Work
from portal.clones.calibrating import FEWEST_OF_EACH, METHOD_NAMES, adopt, calibrate
from portal.clones.following import follower
from portal.clones.forms import CriterionForm, ListForm, ManuscriptForm, RuleForm, VerdictForm
from portal.clones.full_texts import shared_passages
from portal.clones.listing import State, pairs_in
from portal.clones.manuscripts import read_manuscript, works_like
from portal.clones.models import Pair, Rule
from portal.clones.plot import plot
from portal.clones.verdicts import judge
from portal.index.interface import IndexUnavailable
from portal.languages.templatetags.stored import cause
from portal.reports.subjects import survivor_or_404

PAGE = 25


@librarian_required
def pairs(request: SignedInRequest) -> HttpResponse:
    form = ListForm(request.GET, request.user)
    if not form.is_valid():
        raise Http404
    given, rule = form.cleaned_data, Rule.current()
    state = given["state"] or State.SUSPECTED
    about = given["work"], given["author"], given["collection"] and given["collection"].id
    found = pairs_in(state, rule, *about).select_related("first", "second", "verdict")
    groups = [
        {"key": key, "title": title, "page": Paginator(found.filter(same_author=same), PAGE).get_page(number)}
        for key, title, same in (("same", _("Same author"), True), ("different", _("Different authors"), False))
        if given["authors"] in ("", key)
        for number in [request.GET.get("page") if given["authors"] else 1]
    ]
    context = {
        "form": form,
        "state": state,
        "states": [(each, pairs_in(each, rule, *about).count()) for each in State],
        "subjects": [row for field in form.subjects.values() for row in field.rows.values()],
        "groups": groups,
        "rule": rule,
        "method": METHOD_NAMES[rule.method],
        "behind": follower.notices().exists(),
    }
    return render(request, "clones/pairs.html", context)


@librarian_required
def pair(request: SignedInRequest, first: int, second: int) -> HttpResponse:
    works = [survivor_or_404(Work.objects.visible_to(request.user), id) for id in (first, second)]
    low, high = sorted(works, key=lambda work: work.id)
    if low == high:
        return redirect(low)
    rule = Rule.current()
    found = get_object_or_404(Pair.objects.scored(rule.key), first=low, second=high)
    form = VerdictForm(request.POST or None, initial={"note": found.verdict.note if found.verdict else ""})
    if form.is_valid():
        judge(request.user, low.id, high.id, **form.cleaned_data)
        taken_back = form.cleaned_data["clone"] is None
        messages.success(request, _("The verdict was taken back.") if taken_back else _("The verdict was saved."))
        return redirect(found)
    abstracts = [Document([work.record.get("abstract", "")]) for work in (low, high)]
    context = {
        "pair": found,
        "form": form,
        "sides": [(low, marked(*abstracts)), (high, marked(*reversed(abstracts)))],
        "scores": [(name, found.scores[key]) for key, name in METHOD_NAMES.items()],
        "comparison": shared_passages(low.id, high.id, request.user),
        "next": pairs_in(State.SUSPECTED, rule).exclude(id=found.id).first(),
    }
    return render(request, "clones/pair.html", context, status=400 if form.errors else 200)


@librarian_required
def manuscript(request: SignedInRequest) -> HttpResponse:
    form = ManuscriptForm(request.POST, request.FILES) if request.method == "POST" else ManuscriptForm()
    context: dict[str, Any] = {"form": form}
    if form.is_valid():
        try:
            context |= _checked(request, form.cleaned_data)
        except UnreadableFile as error:
            form.add_error("manuscript", cause(str(error)))
        except IndexUnavailable:
            form.add_error(None, _("Search is unavailable just now."))
            return render(request, "clones/manuscript.html", context, status=503)
    return render(request, "clones/manuscript.html", context, status=400 if form.errors else 200)


def _checked(request: SignedInRequest, given: dict[str, Any]) -> dict[str, Any]:
    record: Record = {}
    pages: list[str] = []
    if file := given["manuscript"]:
        record, pages = read_manuscript(file.name, file)
    for field in ("title", "abstract"):
        if given[field]:
            record[field] = given[field]
    return {"checked": True, "record": record, "likenesses": works_like(record, pages, request.user)}


@librarian_required
def calibration(request: SignedInRequest) -> HttpResponse:
    rule = Rule.current()
    rule_form = RuleForm(request.POST or None, initial=model_to_dict(rule), auto_id="rule-%s")
    if rule_form.is_valid():
        adopt(**rule_form.cleaned_data)
        messages.success(request, _("The lists now follow this method and threshold."))
        return redirect(reverse("clones:calibration") + "?" + request.GET.urlencode())
    form = CriterionForm(request.GET)
    if not form.is_valid():
        raise Http404
    given = form.cleaned_data
    result = calibrate(given["criterion"] or "precision", given["drop_author_words"])
    context = {
        "form": form,
        "rule_form": rule_form,
        "result": result,
        "fewest": FEWEST_OF_EACH,
        "plot": result.trials and plot(result.trials, given["method"] or rule.method),
    }
    return render(request, "clones/calibration.html", context, status=400 if rule_form.errors else 200)
