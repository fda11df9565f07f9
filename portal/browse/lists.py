"""The lists of works behind every number, and the directories of authors, venues and collections."""

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from django import forms
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from extraction.names import split_name
from linking.people import block_key
from portal.browse.listing import cited_works, citing_works
from portal.catalogue.models import Authorship, Venue
from portal.exports.formats import DOWNLOADS
from portal.exports.responses import export_response
from portal.reports import metrics, reports
from portal.reports.counting import Count
from portal.reports.figures import Figure, table_page
from portal.reports.forms import ScopeForm
from portal.reports.scope import Scope
from portal.reports.subjects import visible_collections
from portal.reports.tables import Table


class ListForm(ScopeForm):
    least = forms.IntegerField(label=_("Fewest citations"), required=False, min_value=0, max_value=10**9)


def works(request: HttpRequest) -> HttpResponseBase:
    return _list(request, "works", lambda count, least: cited_works(request, count, least))


def citations(request: HttpRequest) -> HttpResponseBase:
    return _list(request, "citations", lambda count, least: citing_works(request, count))


def _list(request: HttpRequest, name: str, make: Callable[[Count, int], dict[str, Any]]) -> HttpResponseBase:
    form, template = ListForm(request.GET, request.user), f"browse/{name}.html"
    if not form.is_valid():
        return render(request, template, {"form": form}, status=form.status())
    count, least = Count(form.scope), form.cleaned_data["least"] or 0
    listing = make(count, least)
    if format := request.GET.get("format"):
        return export_response(listing["ids"].tolist(), format, name)
    context = {"form": form, "listing": listing, "least": least, "citations": len(count.edges), "formats": DOWNLOADS}
    return render(request, template, context)


def authors_named(text: str) -> Iterable[int]:
    """Those whose family name begins so, in either script; an initial or a given name narrows it."""
    names = [{"family": text}, split_name(text), split_name(" ".join(reversed(text.split())))]
    condition = Q(pk__in=[])
    for key in set(filter(None, map(block_key, names))):  # type: ignore[arg-type]
        condition |= Q(block__startswith=key, block__range=(key, f"{key}zzz"))  # the range lets SQLite use its index
    return set(filter(None, Authorship.objects.filter(condition).values_list("author", flat=True)))


def venues_named(text: str) -> Iterable[int]:
    venues = Venue.objects.all()
    for word in re.findall(r"\w+", text)[:10]:
        venues = venues.filter(name__iregex=word)  # `icontains` on SQLite folds the case of ASCII alone
    return venues.values_list("id", flat=True)


def authors(request: HttpRequest) -> HttpResponse:
    return _directory(request, _("Authors"), _("Family name"), reports.authors, authors_named)


def venues(request: HttpRequest) -> HttpResponse:
    return _directory(request, _("Venues"), _("Words of the name"), reports.venues, venues_named)


def _directory(
    request: HttpRequest,
    title: Any,
    prompt: Any,
    report: Callable[[Count, reports.Options], Table],
    named: Callable[[str], Iterable[int]],
) -> HttpResponse:
    table = report(Count(Scope()), request.GET)
    if name := request.GET.get("name", "").replace("\0", "").strip()[:200]:
        table = replace(table, ids=table.ids[np.isin(table.ids, list(named(name)))])
    context = {"title": title, "prompt": prompt, "name": name} | table_page(table, request.GET.get("page"))
    return render(request, "browse/directory.html", context)


def collections(request: HttpRequest) -> HttpResponse:
    tallies, listed = metrics.collection_tallies(Count(Scope())), []
    for collection in visible_collections(request.user):
        scope, place = Scope().of(collection=collection.id), slice(collection.id, collection.id + 1)
        figures = [
            Figure(_("Works"), int(tallies.works[place].sum()), scope.works_url()),
            Figure(_("Citations"), int(tallies.citations[place].sum()), scope.citations_url()),
        ]
        listed.append((collection, figures))
    return render(request, "browse/collections.html", {"collections": listed})
