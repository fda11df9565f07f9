"""How django-axes counts wrong passwords, so that guessing is slow and yet no stranger can lock an account's owner out.

They are counted for each name and address. Strangers may share the owner's address, so a browser that has signed in
to the account before is counted apart: it holds a signed cookie with the account's name.
"""

from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.auth import user_logged_in
from django.contrib.auth.models import User
from django.db.models import Sum
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from portal.accounts.visitors import address_of
from portal.middleware import Handler

FAILURES_FROM_ONE_ADDRESS = 5
FAILURES_FROM_ALL_ADDRESSES = 100
COOKIE = "known_browser"
COOKIE_SECONDS = 365 * 24 * 3600
KNOWN_BROWSERS = "100::1"  # axes counts by address, and no visitor has one under this prefix (RFC 6666)


def known_name(request: HttpRequest) -> str | None:
    """The account that this browser last signed in to."""
    value = request.get_signed_cookie(COOKIE, None, max_age=COOKIE_SECONDS)
    return bytes.fromhex(value).decode() if value else None


def counted_address(request: HttpRequest) -> str:
    is_known = known_name(request) == request.POST.get("username", "").strip()
    return KNOWN_BROWSERS if is_known else address_of(request)


def failure_limit(request: HttpRequest, credentials: dict[str, str] | None) -> int:
    """No try is left for unknown browsers while a name is being guessed at from many addresses."""
    if credentials and counted_address(request) != KNOWN_BROWSERS:
        since = timezone.now() - settings.AXES_COOLOFF_TIME
        recent = AccessAttempt.objects.filter(username=credentials.get("username"), attempt_time__gte=since)
        if recent.aggregate(failures=Sum("failures_since_start", default=0))["failures"] >= FAILURES_FROM_ALL_ADDRESSES:
            return 0
    return FAILURES_FROM_ONE_ADDRESS


@receiver(user_logged_in)
def _note_sign_in(request: HttpRequest, user: User, **_: Any) -> None:
    vars(request)["signed_in_as"] = user.username


def remember_browsers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if name := getattr(request, "signed_in_as", None):
            flags: dict[str, Any] = {"secure": settings.SESSION_COOKIE_SECURE, "httponly": True, "samesite": "Lax"}
            response.set_signed_cookie(COOKIE, name.encode().hex(), max_age=COOKIE_SECONDS, **flags)  # ASCII only
        return response

    return middleware
