from django.db.models import Max
from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _

from portal.browse.listing import works_by_id
from portal.catalogue.models import Mention, Standing, Upload
from portal.reports.figures import Figure
from portal.reports.metrics import leaders
from portal.reports.scope import Scope
from portal.reports.snapshots import current_graph

ON_THE_FRONT = 8
LATEST_MENTIONS = 2000


def home(request: HttpRequest) -> HttpResponse:
    graph = current_graph()
    held = graph.held.nonzero()[0]
    most_cited = [id for id, _count in leaders(graph.citation_counts, ON_THE_FRONT)]
    latest = list(dict.fromkeys([*_lately_described(), *held[::-1][:ON_THE_FRONT].tolist()]))[:ON_THE_FRONT]
    works = works_by_id(most_cited + latest)
    context = {
        "held": len(held),
        "figures": [
            Figure(_("Works held"), len(held), Scope().of(held="yes").works_url()),
            Figure(_("Known from citations"), int(graph.public.sum()) - len(held), Scope().of(held="no").works_url()),
            Figure(_("Citations"), len(graph.cited), Scope().citations_url()),
        ],
        "most_cited": [works[id] for id in most_cited if id in works],
        "latest": [works[id] for id in latest if id in works],
    }
    return render(request, "browse/home.html", context)


def _lately_described() -> list[int]:
    """A work that was cited before its file came has an old id, and is new to the library all the same."""
    last = Mention.objects.aggregate(last=Max("id", default=0))["last"]
    described = Mention.objects.public().describing().filter(id__gt=last - LATEST_MENTIONS, work__isnull=False)
    return list(described.order_by("-id").values_list("work", flat=True)[:ON_THE_FRONT])


def download(request: HttpRequest, id: int) -> FileResponse:
    upload = get_object_or_404(Upload.objects.at_least(Standing.lowest_seen_by(request.user)), id=id)
    if not upload.source.is_readable_by(request.user):
        raise Http404
    # Always as a download of no known type: an uploaded page must never run as part of the portal.
    content = upload.source.path.open("rb")
    return FileResponse(content, as_attachment=True, filename=upload.name, content_type="application/octet-stream")
