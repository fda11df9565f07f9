from collections import Counter
from contextlib import suppress
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt

from portal.browse.templatetags.records import byline, heading
from portal.index.interface import IndexUnavailable
from portal.search import checking
from portal.search.finding import MAX_RESULTS, find_works
from portal.search.presenting import presented
from portal.search.request import MAX_LENGTH, Search, is_too_long
from portal.search.suggestions import Suggestions, suggest
from portal.search.syntax import MAX_WORDS

PER_PAGE = 20


def search(request: HttpRequest) -> HttpResponse:
    search = Search.from_params(request.GET)
    number = Paginator(range(MAX_RESULTS), PER_PAGE).get_page(request.GET.get("page")).number
    try:
        results = find_works(search, request.user, (number - 1) * PER_PAGE, PER_PAGE, facets=True)
        page = Paginator(range(min(results.total, MAX_RESULTS)), PER_PAGE).get_page(number)
        if page.number < number:
            results = find_works(search, request.user, (page.number - 1) * PER_PAGE, PER_PAGE, facets=True)
    except IndexUnavailable:
        return render(request, "search/results.html", {"query": search.text, "unavailable": True}, status=503)
    context = presented(results, request.user) | {"query": search.text, "page": page}
    if results.reading != "citation" and is_too_long(request.GET.get("q", "")):
        context["limits"] = {"words": MAX_WORDS, "characters": MAX_LENGTH}
    return render(request, "search/results.html", context)


def suggestions(request: HttpRequest) -> HttpResponse:
    found = Suggestions()
    with suppress(IndexUnavailable):
        found = suggest(Search(request.GET.get("q", "")).text, request.user)
    rows = [(author.label, _("Author"), reverse("author", args=[author.value])) for author in found.authors]
    for work in found.works:
        detail = " · ".join(map(str, filter(None, [work.year, byline(work.record)])))
        rows.append((heading(work.record), detail, work.get_absolute_url()))
    return JsonResponse(
        {"suggestions": [{"label": label, "detail": detail, "url": url} for label, detail, url in rows]}
    )


@csrf_exempt  # it changes nothing; and the check for a token would take in a file of any size first
@never_cache
def check(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {"max_references": checking.MAX_REFERENCES, "max_megabytes": checking.MAX_MEGABYTES}
    status = 200
    if request.method == "POST":
        try:
            checking.check_size(int(request.headers.get("Content-Length") or 0))
            context["pasted"] = request.POST.get("references", "")
            if manuscript := request.FILES.get("manuscript"):
                matches = checking.check_manuscript(manuscript.name or "", manuscript, request.user)
            else:
                matches = checking.check_list(context["pasted"], request.user)
            context |= {"entries": checking.reviewed(matches), "verdicts": Counter(m.verdict for m in matches)}
        except checking.CannotCheck as error:
            context["problem"], status = str(error), 400
        except IndexUnavailable:
            context["problem"], status = _("Search is unavailable just now. The pages of works still open."), 503
    return render(request, "search/check.html", context, status=status)
