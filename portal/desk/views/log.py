from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from portal.desk import operations
from portal.desk.models import Operation
from portal.desk.summaries import changes_in, subjects_of
from portal.desk.views.common import DeskRequest, attempt, desk_page, go_on, paged


@desk_page
def log(request: DeskRequest) -> HttpResponse:
    listed = Operation.objects.listed()
    if "mine" in request.GET:
        listed = listed.filter(user=request.user)
    return render(request, "desk/log.html", {"page": paged(request, listed)})


@desk_page
def operation(request: DeskRequest, id: int) -> HttpResponse:
    done = get_object_or_404(Operation.objects.listed(), id=id)
    if request.method == "POST":
        if attempt(request, operations.undo, id):
            return go_on(request, "desk:operation", id)
        return redirect("desk:operation", id)
    context = {"operation": done, "subjects": subjects_of(done), "changes": changes_in(done)}
    return render(request, "desk/operation.html", context)


@desk_page
def progress(request: DeskRequest, id: int) -> HttpResponse:
    return render(request, "desk/_under_way.html", {"latest": get_object_or_404(Operation.objects.listed(), id=id)})
