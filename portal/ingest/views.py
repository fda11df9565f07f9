"""The librarian's pages for adding files and watching them go in."""

from collections import defaultdict
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from extraction.errors import UnreadableFile
from portal.accounts.roles import SignedInRequest, librarian_required
from portal.catalogue.models import Collection, Mention, Source, Standing
from portal.ingest import tasks
from portal.ingest.forms import CollectionNameForm
from portal.ingest.sample import add_sample
from portal.ingest.storing import store_file
from portal.queue import enqueue

UPLOADS_PER_PAGE = 100


@librarian_required
def choose_collection(request: SignedInRequest) -> HttpResponse:
    form = CollectionNameForm(request.POST or None)
    if form.is_valid():
        collection, _ = Collection.objects.get_or_create(name=form.cleaned_data["name"])
        return redirect("uploads", collection.id)
    collections = Collection.objects.exclude(standing=Standing.WITHDRAWN).order_by("name")
    collections = collections.annotate(files=Count("uploads", filter=Q(uploads__removed=False)))
    return render(request, "ingest/choose_collection.html", {"form": form, "collections": collections})


@librarian_required
def uploads(request: SignedInRequest, id: int) -> HttpResponse:
    collection = get_object_or_404(Collection.objects.exclude(standing=Standing.WITHDRAWN), id=id)
    if request.method != "POST":
        return render(request, "ingest/uploads.html", _progress(request, collection))
    refused = []
    for file in request.FILES.getlist("files"):
        try:
            enqueue(tasks.read, store_file(collection, file.name or "", file, request.user).source_id)
        except UnreadableFile as error:
            refused.append(f"{file.name}: {error}")
    if not request.accepts("text/html"):
        return JsonResponse({"refused": refused})
    for problem in refused:
        messages.error(request, problem)
    return redirect("uploads", collection.id)


@librarian_required
def progress(request: SignedInRequest, id: int) -> HttpResponse:
    return render(request, "ingest/_progress.html", _progress(request, get_object_or_404(Collection, id=id)))


@require_POST
@librarian_required
def sample(request: SignedInRequest) -> HttpResponse:
    return redirect("uploads", add_sample(request.user).id)


def _progress(request: SignedInRequest, collection: Collection) -> dict[str, Any]:
    listed = collection.uploads.filter(removed=False)
    counts = listed.aggregate(
        total=Count("id"),
        done=Count("id", filter=Q(source__state=Source.State.DONE)),
        failed=Count("id", filter=Q(source__state=Source.State.FAILED)),
        unfinished=Count("id", filter=Q(source__state__in=Source.UNFINISHED)),
    )
    page = Paginator(listed.select_related("source").order_by("-id"), UPLOADS_PER_PAGE).get_page(
        request.GET.get("page")
    )
    mentions = Mention.objects.filter(source__in=[upload.source_id for upload in page])
    first = mentions.describing().filter(position=1).select_related("work")
    works = {mention.source_id: mention.work for mention in first}
    references = defaultdict(int, mentions.exclude(cited_in=None).values_list("source").annotate(Count("id")))
    rows = [(upload, works.get(upload.source_id), references[upload.source_id]) for upload in page]
    finished = counts["total"] - counts["unfinished"]
    return {"collection": collection, "page": page, "rows": rows, "finished": finished, **counts}
