from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from portal.accounts.roles import SignedInRequest, View, librarian_required
from portal.desk.errors import Conflict, Refusal
from portal.desk.models import Operation
from portal.desk.publishing import publish

M = TypeVar("M", bound=Model)

PER_PAGE = 50


class DeskRequest(SignedInRequest):
    seen: int  # the last operation that the librarian can have seen the effect of


class Merged(Exception):
    def __init__(self, survivor: int) -> None:
        self.survivor = survivor


def desk_page(view: View) -> View:
    @librarian_required
    @never_cache
    @wraps(view)
    def page(request: DeskRequest, **kwargs: Any) -> HttpResponseBase:
        # Read before anything that the page shows, or a change in between would pass as seen.
        sent = number(request.POST, "seen")
        request.seen = Operation.objects.last_id() if sent is None else sent
        try:
            return view(request, **kwargs)
        except Merged as merged:
            assert request.resolver_match
            return redirect(request.resolver_match.view_name, merged.survivor)

    return page


def current(request: HttpRequest, model: type[M], id: int) -> M:
    """The page's work, author or venue. A merged one redirects, but a form sent to it is left to be refused."""
    row = get_object_or_404(model, id=id)
    if (survivor := getattr(row, "merged_into_id", None)) and request.method != "POST":
        raise Merged(survivor)
    return row


def attempt(request: Any, operation: Callable[..., Operation], *args: Any, **kwargs: Any) -> Operation | None:
    """Do an operation, and tell the librarian how it went."""
    try:
        done = operation(request.user, *args, **kwargs)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        if isinstance(refusal, Conflict):
            request.seen = Operation.objects.last_id()
        return None
    publish(done)
    level, news = messages.SUCCESS, done.get_kind_display()
    if done.under_way:
        level, news = messages.INFO, _("The change has begun")
    notice = format_html('{}. <a href="{}">{}</a>', news, done.get_absolute_url(), _("See or undo"))
    messages.add_message(request, level, notice)
    return done


def way_back(request: HttpRequest, page: str, *args: int) -> str:
    """The address of the page that sent the librarian here, or else of this one."""
    back = request.GET.get("next", "")
    return back if back.startswith("/") and url_has_allowed_host_and_scheme(back, None) else reverse(page, args=args)


def go_on(request: HttpRequest, page: str, *args: int) -> HttpResponse:
    return redirect(way_back(request, page, *args))


def numbers(data: QueryDict, name: str) -> list[int]:
    return [int(text) for text in data.getlist(name) if text.isdecimal() and len(text) < 19]


def number(data: QueryDict, name: str) -> int | None:
    return next(iter(numbers(data, name)), None)


def paged(request: HttpRequest, rows: QuerySet[M], size: int = PER_PAGE) -> Page:
    return Paginator(rows, size).get_page(request.GET.get("page"))
