"""One work: its mentions, fields and relations."""

from django.db.models import Prefetch, Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode

from portal.catalogue.models import Mention, Separation, Standing, Upload, Work
from portal.desk import operations
from portal.desk.field_texts import MAIN_LABELS
from portal.desk.forms import RecordForm
from portal.desk.models import Operation
from portal.desk.placing import PLACED
from portal.desk.relations import relations_of
from portal.desk.source_pages import source_page
from portal.desk.views.common import DeskRequest, attempt, current, desk_page, go_on, number, numbers, paged


@desk_page
def mentions(request: DeskRequest, id: int) -> HttpResponse:
    work = current(request, Work, id)
    if request.method == "POST":
        selected, action = numbers(request.POST, "mention"), request.POST.get("action")
        if action == "move" and selected:
            return redirect(f"{reverse('desk:choose', args=[id])}?{urlencode({'mention': selected}, doseq=True)}")
        operation = operations.remove_mentions if action == "remove" else operations.split_work
        attempt(request, operation, selected, seen=request.seen)
        return redirect("desk:work", id)
    listed = work.mentions.visible_to(request.user).select_related("cited_in__work", "source")
    uploads = Prefetch("source__uploads", Upload.objects.at_least(Standing.HIDDEN).select_related("collection"))
    # The work's own descriptions first, and then the references that are likeliest to be wrong.
    ordered = listed.prefetch_related(uploads).alias(cited=Q(cited_in__isnull=False)).order_by("cited", "score", "id")
    return render(request, "desk/mentions.html", {"work": work, "page": paged(request, ordered), "placed": PLACED})


@desk_page
def edit(request: DeskRequest, id: int) -> HttpResponse:
    work = current(request, Work, id)
    form = RecordForm(request.POST or None, (work.merged_into or work).record)
    reset = request.POST.getlist("reset")
    if form.is_valid() and attempt(request, operations.edit_work, id, form.values, reset, seen=request.seen):
        return go_on(request, "desk:edit", id)
    work = work.merged_into or work
    main = [field for field in form if field.name in MAIN_LABELS or field.value() or field.name in work.corrections]
    header = Mention.objects.visible_to(request.user).describing().filter(work=work).order_by("origin", "id").first()
    context = {
        "work": work,
        "form": form,
        "main": main,
        "more": [field for field in form if field not in main],
        "reset": reset,
        "source": header and source_page(header, number(request.GET, "leaf")),
    }
    return render(request, "desk/edit.html", context)


@desk_page
def relations(request: DeskRequest, id: int) -> HttpResponse:
    work = current(request, Work, id)
    if request.method == "POST":
        attempt(request, operations.remove_relation, number(request.POST, "relation") or 0, seen=request.seen)
        return redirect("desk:relations", id)
    ends = Separation.objects.filter(Q(work=id) | Q(other=id)).values_list("work", "other")
    apart = Work.objects.visible_to(request.user).filter(id__in={end for pair in ends for end in pair} - {id})
    context = {"work": work, "relations": relations_of(id, request.user), "apart": apart.order_by("id")}
    return render(request, "desk/relations.html", context)


@desk_page
def history(request: DeskRequest, id: int) -> HttpResponse:
    work = current(request, Work, id)
    about = Operation.objects.about(Work, [id, *work.absorbed.values_list("id", flat=True)])
    return render(request, "desk/history.html", {"work": work, "page": paged(request, about.listed())})
