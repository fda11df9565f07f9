from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext as _

from portal.catalogue.models import Work
from portal.exports.lists import selection_of, subject_of
from portal.exports.responses import export_response
from portal.index.interface import IndexUnavailable
from portal.search.finding import matching_ids
from portal.search.request import Search

View = Callable[..., HttpResponseBase]


def while_index_answers(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        try:
            return view(request, **arguments)
        except IndexUnavailable:
            message = _("Search is unavailable just now. The pages of works still open.")
            return HttpResponse(message, "text/plain; charset=utf-8", status=503, headers={"Retry-After": "60"})

    return guarded


def export_catalogue(request: HttpRequest, format: str) -> HttpResponseBase:
    return export_response(Work.objects.public(), format, "catalogue")


@while_index_answers
def export_search(request: HttpRequest, format: str) -> HttpResponseBase:
    return export_response(matching_ids(Search.from_params(request.GET), request.user), format, "search")


def export_list(request: HttpRequest, list: str, id: int, format: str) -> HttpResponseBase:
    id = subject_of(list, id, request.user).pk
    return export_response(selection_of(list, id, request.user), format, f"{list}-{id}")
