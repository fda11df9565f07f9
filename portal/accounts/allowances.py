"""How often and how much a visitor may send: to pages, the API and OAI-PMH alike. Each web process counts its own."""

import time

from django.conf import settings
from django.contrib.auth.models import AnonymousUser, User
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from portal.accounts.lockouts import known_name
from portal.accounts.roles import Role
from portal.accounts.visitors import address_of
from portal.api.models import Token
from portal.middleware import Handler

MINUTE = 60
SIGN_INS_A_MINUTE = 120  # checking a password is slow by design
MAX_VISITOR_BYTES = 100 << 20  # Django writes a request's files to disk before any view can refuse them


def limit_requests(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if not _is_within_rate(request):
            message = _("Too many requests have come from your address. Try again in a minute.")
            response = _refusal(request, 429, _("Too many requests"), message)
            response["Retry-After"] = MINUTE - int(time.time()) % MINUTE
            return response
        length = request.META.get("CONTENT_LENGTH", "")
        if length.isdecimal() and int(length) > MAX_VISITOR_BYTES and Role.of(_account(request)) < Role.LIBRARIAN:
            message = _("Only a librarian may send more than %(size)d MB.") % {"size": MAX_VISITOR_BYTES >> 20}
            return _refusal(request, 413, _("Too large"), message)
        return get_response(request)

    return middleware


def _is_within_rate(request: HttpRequest) -> bool:
    """Once an address has used up its share, each account and each known browser behind it still has its own."""
    address = address_of(request)
    if request.method == "POST" and request.path in (reverse("sign-in"), reverse("admin:login")):
        if _take(f"sign-in/{address}", SIGN_INS_A_MINUTE):
            return True
        name = known_name(request)
        return name is not None and _take(f"sign-in/known/{hash(name)}", SIGN_INS_A_MINUTE)
    if _take(address, settings.REQUESTS_A_MINUTE):
        return True
    account = _account(request)
    return account.is_authenticated and _take(f"account/{account.pk}", settings.REQUESTS_A_MINUTE)


def _take(sender: str, limit: int) -> bool:
    key = f"requests/{int(time.time()) // MINUTE}/{sender}"
    cache.add(key, 0, 2 * MINUTE)
    return cache.incr(key) <= limit


def _account(request: HttpRequest) -> User | AnonymousUser:
    scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
    return (Token.owner(secret) if scheme.lower() == "bearer" else None) or request.user


def _refusal(request: HttpRequest, status: int, heading: str, message: str) -> HttpResponse:
    if request.path.startswith(reverse("api-reference")):
        return JsonResponse({"detail": message}, status=status)
    # Without the request, the page's menu asks the database nothing.
    page = render_to_string("accounts/refused.html", {"heading": heading, "message": message})
    return HttpResponse(page, status=status)
