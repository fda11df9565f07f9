"""A reader is any signed-in user, a librarian is staff, and an administrator is a superuser."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase

View = Callable[..., HttpResponseBase]


class SignedInRequest(HttpRequest):
    user: User


def librarian_required(view: View) -> View:
    return _requiring("is_staff", view)


def administrator_required(view: View) -> View:
    return _requiring("is_superuser", view)


def _requiring(flag: str, view: View) -> View:
    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not getattr(request.user, flag):
            raise PermissionDenied
        return view(request, *args, **kwargs)

    return guarded
