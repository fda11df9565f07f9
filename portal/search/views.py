from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from portal.index.interface import IndexUnavailable
from portal.search.finding import find_works

PER_PAGE = 20
MAX_RESULTS = 10_000  # as deep as Elasticsearch pages


def search(request: HttpRequest) -> HttpResponse:
    text = request.GET.get("q", "").strip()
    asked = Paginator(range(MAX_RESULTS), PER_PAGE).get_page(request.GET.get("page"))
    try:
        total, works = find_works(text, request.user, asked.start_index() - 1, PER_PAGE)
    except IndexUnavailable:
        return render(request, "search/results.html", {"query": text, "unavailable": True}, status=503)
    page = Paginator(range(min(total, MAX_RESULTS)), PER_PAGE).get_page(asked.number)
    return render(request, "search/results.html", {"query": text, "total": total, "works": works, "page": page})
