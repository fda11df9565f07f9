"""The librarian's pages for adding files and watching them go in."""

import logging
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from extraction.reading import MAX_FILE_BYTES
from portal.accounts.roles import SignedInRequest, librarian_required
from portal.catalogue.models import Collection, Source, Standing
from portal.ingest import states
from portal.ingest.adding import Refusal, add_file
from portal.ingest.archives import is_clutter
from portal.ingest.collections import UnusableName, collection_named, open_collection
from portal.ingest.forms import CollectionNameForm
from portal.ingest.progress import GROUPS, outcomes_of, tally, uploads_in
from portal.ingest.sample import SAMPLE_NAME, add_sample
from portal.ingest.tasks import queue_reading

logger = logging.getLogger(__name__)

UPLOADS_PER_PAGE = 100


@librarian_required
def choose_collection(request: SignedInRequest) -> HttpResponse:
    form = CollectionNameForm(request.POST or None)
    if form.is_valid():
        try:
            return redirect("uploads", collection_named(form.cleaned_data["name"]).id)
        except UnusableName as error:
            form.add_error("name", str(error))
    collections = Collection.objects.exclude(standing=Standing.WITHDRAWN).order_by("name")
    collections = collections.annotate(files=Count("uploads", filter=Q(uploads__removed=False)))
    return render(request, "ingest/choose_collection.html", {"form": form, "collections": collections})


@librarian_required
def uploads(request: SignedInRequest, id: int) -> HttpResponse:
    collection = open_collection(id)
    if request.method != "POST":
        return render(request, "ingest/uploads.html", _progress(request, collection) | {"limit": MAX_FILE_BYTES})
    refused = _receive(request, collection)
    if not request.accepts("text/html"):
        return JsonResponse({"refused": refused})
    for problem in refused:
        messages.error(request, problem)
    return redirect("uploads", collection.id)


def _receive(request: SignedInRequest, collection: Collection) -> list[str]:
    """Django drops the folders from a file's name, so the script sends each path beside its file."""
    paths = iter(request.POST.getlist("paths"))
    refused = []
    for file in request.FILES.getlist("files"):
        name = next(paths, "") or file.name or ""
        if "/" in name and is_clutter(name):
            continue
        for result in add_file(collection, name, file, request.user):
            if isinstance(result, Refusal):
                logger.warning("Storing %s failed: %s", result.name, result.cause)
                refused.append(str(result))
            else:
                queue_reading([result.source_id])
    return refused


@librarian_required
def progress(request: SignedInRequest, id: int) -> HttpResponse:
    return render(request, "ingest/_progress.html", _progress(request, open_collection(id)))


@require_POST
@librarian_required
def control(request: SignedInRequest, id: int) -> HttpResponse:
    """Retry or cancel one upload, or all of the collection's."""
    chosen = uploads_in(open_collection(id))
    which = request.POST.get("retry") or request.POST.get("cancel", "")
    if which != "all":
        if not (which.isdecimal() and len(which) < 19):
            raise Http404
        chosen = chosen.filter(id=which)
    sources = Source.objects.filter(id__in=chosen.values("source"))
    if "retry" in request.POST:
        queue_reading(states.retry(sources))
    else:
        states.cancel(sources)
    return redirect("uploads", id)


@require_POST
@librarian_required
def sample(request: SignedInRequest) -> HttpResponse:
    try:
        return redirect("uploads", add_sample(request.user).id)
    except UnusableName as error:
        messages.error(request, f"{SAMPLE_NAME}: {error}")
        return redirect("add")


def _progress(request: SignedInRequest, collection: Collection) -> dict[str, Any]:
    only_troubled = "troubled" in request.GET
    listed = uploads_in(collection).filter(GROUPS["troubled"] if only_troubled else Q())
    page = Paginator(listed, UPLOADS_PER_PAGE).get_page(request.GET.get("page"))
    counts = tally(collection)
    return counts | {
        "collection": collection,
        "page": page,
        "rows": outcomes_of(list(page)),
        "finished": counts["total"] - counts["unfinished"],
        "only_troubled": only_troubled,
    }
