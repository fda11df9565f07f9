from django.core.paginator import Paginator
from django.db.models import F
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from portal.catalogue.bibliographies import references_of, uploads_of
from portal.catalogue.models import Citation, Standing, Upload, Work

PER_PAGE = 50


def home(request: HttpRequest) -> HttpResponse:
    works = Work.objects.public()
    context = {
        "held": works.filter(held=True).count(),
        "cited_only": works.filter(held=False).count(),
        "citations": Citation.objects.count(),
        "most_cited": works.filter(citation_count__gt=0).order_by("-citation_count", "id")[:10],
        "latest": works.filter(held=True).order_by("-id")[:10],
    }
    return render(request, "browse/home.html", context)


def most_cited(request: HttpRequest) -> HttpResponse:
    works = Work.objects.filter(citation_count__gt=0).order_by("-citation_count", "id")
    page = Paginator(works, PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "browse/most_cited.html", {"page": page})


def work(request: HttpRequest, id: int) -> HttpResponse:
    work = get_object_or_404(Work, id=id)
    if work.merged_into_id:
        return redirect("work", work.merged_into_id)  # not permanent, which browsers would keep after an undo
    standing = Standing.lowest_seen_by(request.user)
    if work.standing < standing:
        raise Http404
    references = references_of([id], standing).get(id, [])
    cited = Work.objects.in_bulk([reference.work_id for reference in references])
    citing = Work.objects.filter(citations_made__cited=work).order_by(F("year").desc(nulls_last=True), "id")
    context = {
        "work": work,
        "references": [(reference, cited[reference.work_id]) for reference in references],
        "page": Paginator(citing, PER_PAGE).get_page(request.GET.get("page")),
        "files": [upload for upload in uploads_of([id], standing)[id] if upload.source.is_readable_by(request.user)],
    }
    return render(request, "browse/work.html", context)


def download(request: HttpRequest, id: int) -> FileResponse:
    upload = get_object_or_404(Upload.objects.at_least(Standing.lowest_seen_by(request.user)), id=id)
    if not upload.source.is_readable_by(request.user):
        raise Http404
    # Always as a download of no known type: an uploaded page must never run as part of the portal.
    content = upload.source.path.open("rb")
    return FileResponse(content, as_attachment=True, filename=upload.name, content_type="application/octet-stream")
