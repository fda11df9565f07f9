"""A work's open PDF, beside the work's page, which is where Google Scholar looks for it."""

from django.contrib.auth.models import AnonymousUser
from django.http import FileResponse, Http404, HttpRequest

from portal.catalogue.models import Access, Mention, Source, Standing
from portal.exports.lists import subject_of


def open_pdf(work: int) -> Source | None:
    """A PDF that anyone may read. A volume's file is not the PDF of one paper in it."""
    headers = Mention.objects.describing().filter(work=work, removed=False).select_related("source").order_by("id")
    for header in headers.filter(
        source__suffix=".pdf", source__standing=Standing.PUBLIC, source__access=Access.EVERYONE
    ):
        if "source-pages" not in header.record:
            return header.source
    return None


def full_text(request: HttpRequest, id: int) -> FileResponse:
    source = open_pdf(subject_of("work", id, AnonymousUser()).pk)
    if source is None:
        raise Http404
    return FileResponse(source.path.open("rb"), as_attachment=True, filename=f"work-{id}.pdf")
