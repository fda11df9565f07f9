"""A work's bibliography, beside the pages that print it."""

from django.db.models import Prefetch
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import cache_control

from portal.accounts.roles import SignedInRequest, librarian_required
from portal.catalogue.models import Mention, Work
from portal.desk import operations
from portal.desk.forms import ReferenceForm
from portal.desk.source_pages import page_image, source_page
from portal.desk.views.common import DeskRequest, attempt, current, desk_page, go_on, number, numbers


@desk_page
def references(request: DeskRequest, id: int) -> HttpResponse:
    work = current(request, Work, id)
    if request.method == "POST":
        attempt(request, operations.remove_mentions, numbers(request.POST, "mention"), seen=request.seen)
        return redirect("desk:references", id)
    listed = Mention.objects.filter(removed=False).exclude(work=None).select_related("work").order_by("position", "id")
    documents = work.mentions.visible_to(request.user).describing().order_by("id")
    documents = documents.prefetch_related(Prefetch("references", listed), "source__uploads")
    return render(request, "desk/references.html", {"work": work, "documents": documents})


@desk_page
def fix(request: DeskRequest, id: int) -> HttpResponse:
    reference = get_object_or_404(Mention.objects.filter(cited_in__work__isnull=False).exclude(work=None), id=id)
    assert reference.cited_in and reference.cited_in.work
    citing = reference.cited_in.work
    form = ReferenceForm(request.POST or None, reference.record, str(reference))
    if form.is_valid():
        text = form.cleaned_data["text"]
        if attempt(request, operations.fix_reference, id, text, form.overrides(), seen=request.seen):
            return go_on(request, "desk:references", citing.id)
    source = source_page(reference, number(request.GET, "leaf"))
    context = {"work": citing, "reference": reference, "form": form, "source": source}
    return render(request, "desk/reference.html", context)


@desk_page
def add(request: DeskRequest, id: int) -> HttpResponse:
    document = get_object_or_404(Mention.objects.describing().exclude(work=None), id=id)
    assert document.work
    after = number(request.GET, "after")
    earlier = document.references.filter(removed=False).order_by("position", "id")
    neighbour = (earlier if after is None else earlier.filter(position__lte=after)).last()
    leaf = number(request.GET, "leaf") or (neighbour.record.get("source-page") if neighbour else None)
    source = source_page(neighbour or document, leaf)
    form = ReferenceForm(request.POST or None, {})
    if form.is_valid():
        text, page = form.cleaned_data["text"], source and source.number
        if attempt(request, operations.add_reference, id, text, form.values, after, page, seen=request.seen):
            return go_on(request, "desk:references", document.work.id)
    return render(request, "desk/reference.html", {"work": document.work, "form": form, "source": source})


@librarian_required
@cache_control(private=True, max_age=600)
def image(request: SignedInRequest, id: int, page: int) -> HttpResponse:
    mention = get_object_or_404(Mention.objects.visible_to(request.user), id=id)
    if not (content := page_image(mention, page, "close" in request.GET)):
        raise Http404
    return HttpResponse(content, content_type="image/jpeg")
