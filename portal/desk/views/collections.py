from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from portal.catalogue.models import Collection, Standing, Upload
from portal.desk import operations
from portal.desk.forms import CollectionForm
from portal.desk.models import Operation
from portal.desk.views.common import DeskRequest, attempt, desk_page, numbers, paged


@desk_page
def collections(request: DeskRequest) -> HttpResponse:
    listed = Collection.objects.annotate(files=Count("uploads", filter=Q(uploads__removed=False)))
    return render(request, "desk/collections.html", {"page": paged(request, listed.order_by("-standing", "name"))})


@desk_page
def collection(request: DeskRequest, id: int) -> HttpResponse:
    shown, seen = get_object_or_404(Collection, id=id), request.seen
    action = request.POST.get("action")
    form = CollectionForm(request.POST if action == "save" else None, shown)
    if form.is_valid() and attempt(request, operations.edit_collection, id, form.cleaned_data, seen=seen):
        return redirect("desk:collection", id)
    if action == "remove":
        attempt(request, operations.remove_collection, id, seen=seen)
    elif action == "restore":
        attempt(request, operations.edit_collection, id, {"standing": Standing.HIDDEN}, seen=seen)
    elif action == "remove-uploads":
        attempt(request, operations.remove_uploads, numbers(request.POST, "upload"), seen=seen)
    if action and action != "save":
        return redirect("desk:collection", id)
    context = {
        "collection": shown,
        "removed": shown.standing == Standing.WITHDRAWN,
        "form": form,
        "page": paged(request, shown.uploads.filter(removed=False).order_by("name", "id"), 100),
        "operations": Operation.objects.about(Collection, [id]).listed()[:10],
    }
    return render(request, "desk/collection.html", context)


@desk_page
def remove_upload(request: DeskRequest, id: int) -> HttpResponse:
    upload = get_object_or_404(Upload, id=id)
    if request.method == "POST" and attempt(request, operations.remove_uploads, [id], seen=request.seen):
        return redirect("desk:collection", upload.collection_id)
    copies = upload.source.uploads.at_least(Standing.HIDDEN).exclude(id=id).select_related("collection")
    return render(request, "desk/remove_upload.html", {"upload": upload, "copies": copies})
