"""The sitemap and robots.txt: the works that the library holds, with their authors, venues and collections."""

from collections.abc import Iterator
from html import escape
from typing import Any

from django.db.models import Exists, Max, OuterRef, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse

from portal.catalogue.models import Author, Authorship, Collection, Standing, Venue, Work

IDS_PER_FILE = 10_000  # four sections of this many stay under the protocol's 50,000 addresses
ENDLESS = ("/search/", "/check/", "/export/", "/feeds/", "/citations/", "/*/report/", "/admin/", "/api/", "/*?")


def _sections() -> dict[str, QuerySet[Any]]:
    """By the name of each one's page."""
    held = Work.objects.public().filter(held=True)
    signed = Authorship.objects.filter(author=OuterRef("id"), work__held=True, work__standing=Standing.PUBLIC)
    return {
        "work": held,
        "author": Author.objects.filter(Exists(signed)),
        "venue": Venue.objects.filter(Exists(held.filter(venue=OuterRef("id")))),
        "collection": Collection.objects.filter(standing=Standing.PUBLIC),
    }


def sitemap(request: HttpRequest) -> HttpResponse:
    """One list for a small library; for a large one, an index of files that each cover a range of ids."""
    last_ids = (rows.model.objects.aggregate(last=Max("id"))["last"] or 0 for rows in _sections().values())
    parts = range(max(last_ids) // IDS_PER_FILE + 1)
    if len(parts) == 1:
        return sitemap_part(request, 0)
    files = [reverse("sitemap-part", args=[part]) for part in parts if _has_pages(part)]
    return _xml("sitemapindex", (f"<sitemap>{_location(request, file)}</sitemap>" for file in files))


def sitemap_part(request: HttpRequest, part: int) -> HttpResponse:
    if part > 10**9 or not _has_pages(part):
        raise Http404
    return _xml("urlset", _entries(request, part))


def robots(request: HttpRequest) -> HttpResponse:
    lines = ["User-agent: *", "Allow: /oai", *(f"Disallow: {path}" for path in ENDLESS)]
    lines += ["", f"Sitemap: {request.build_absolute_uri(reverse('sitemap'))}", ""]
    return HttpResponse("\n".join(lines), "text/plain; charset=utf-8")


def _within(rows: QuerySet[Any], part: int) -> QuerySet[Any]:
    return rows.filter(id__gte=part * IDS_PER_FILE, id__lt=(part + 1) * IDS_PER_FILE).order_by("id")


def _has_pages(part: int) -> bool:
    return part == 0 or any(_within(rows, part).exists() for rows in _sections().values())


def _entries(request: HttpRequest, part: int) -> Iterator[str]:
    if part == 0:
        yield f"<url>{_location(request, reverse('home'))}</url>"
    for page, rows in _sections().items():
        before, _, after = _location(request, reverse(page, args=[0])).rpartition("0")  # `reverse` is slow
        for id, *changed in _within(rows, part).values_list("id", *(["changed_at"] if page == "work" else [])):
            modified = f"<lastmod>{changed[0]:%Y-%m-%d}</lastmod>" if changed else ""
            yield f"<url>{before}{id}{after}{modified}</url>"


def _location(request: HttpRequest, path: str) -> str:
    return f"<loc>{escape(request.build_absolute_uri(path))}</loc>"


def _xml(root: str, entries: Iterator[str]) -> HttpResponse:
    opening = f'<?xml version="1.0" encoding="UTF-8"?>\n<{root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">'
    return HttpResponse("\n".join([opening, *entries, f"</{root}>\n"]), "application/xml; charset=utf-8")
