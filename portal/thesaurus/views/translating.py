from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from portal.catalogue.catching_up import catch_up_if_quick
from portal.catalogue.models import Work
from portal.desk.errors import Refusal
from portal.desk.views.common import DeskRequest, current, desk_page, numbers
from portal.thesaurus.forms import PhrasesForm
from portal.thesaurus.models import DictionaryServer
from portal.thesaurus.pairs import reject_pairs, suggested_pairs
from portal.thesaurus.translating import MOST_PHRASES, Pair, accept_pairs, propose_translations, translate_work

PAIRS_PER_PAGE = 50
ORIGINS = {
    "thesaurus": gettext_lazy("from the thesaurus"),
    "dictionary": gettext_lazy("from the dictionary"),
    "words": gettext_lazy("word by word"),
    "none": gettext_lazy("not found"),
}


@desk_page
def translate(request: DeskRequest, id: int | None = None) -> HttpResponse:
    """The keywords of a work, or typed ones. Only a POST asks the dictionary, so a mere link sends nothing out."""
    work = None if id is None else current(request, Work, id)
    typed = _typed_pairs(request)
    if "accept" in request.POST:
        try:
            learned = translate_work(request.user, work.id, typed, request.seen) if work else accept_pairs(typed)
        except Refusal as refusal:
            messages.error(request, str(refusal))
        else:
            catch_up_if_quick()
            _report(request, learned)
            return redirect(work or "translate-keywords")
    form = PhrasesForm(request.POST or None, initial={"phrases": work.record.get("keywords", []) if work else []})
    context: dict[str, Any] = {"form": form, "work": work, "server": DictionaryServer.objects.first()}
    if form.is_valid():
        proposals, context["outage"] = propose_translations(form.cleaned_data["phrases"])
        kept = dict(typed)
        context["rows"] = [(row, ORIGINS[row.origin], kept.get(row.phrase, row.translation)) for row in proposals]
    return render(request, "thesaurus/translate.html", context)


@desk_page
def pairs(request: DeskRequest) -> HttpResponse:
    if request.method != "POST":
        page = Paginator(suggested_pairs(), PAIRS_PER_PAGE).get_page(request.GET.get("page"))
        return render(request, "thesaurus/pairs.html", {"page": page})
    ticked = numbers(request.POST, "ticked")
    chosen = [pair for place, pair in enumerate(_typed_pairs(request)) if place in ticked]
    try:
        if "reject" in request.POST:
            reject_pairs(chosen)
            messages.success(request, _("The ticked pairs will not be suggested again."))
        else:
            _report(request, accept_pairs(chosen))
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return redirect(request.get_full_path())


def _typed_pairs(request: HttpRequest) -> list[Pair]:
    return list(zip(request.POST.getlist("phrase"), request.POST.getlist("translation"), strict=False))[:MOST_PHRASES]


def _report(request: HttpRequest, count: int) -> None:
    text = ngettext("%(count)d new pair is in the thesaurus.", "%(count)d new pairs are in the thesaurus.", count)
    messages.success(request, text % {"count": count})
