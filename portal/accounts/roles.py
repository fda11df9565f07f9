"""A reader is any signed-in user, a librarian is staff, and an administrator is a superuser."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import AnonymousUser, User
from django.core.exceptions import PermissionDenied
from django.db import models
from django.http import HttpRequest, HttpResponseBase
from django.utils.translation import gettext_lazy as _

View = Callable[..., HttpResponseBase]


class Role(models.IntegerChoices):
    """Each may do all that the lower ones may."""

    VISITOR = 0, _("Visitor")
    READER = 1, _("Reader")
    LIBRARIAN = 2, _("Librarian")
    ADMINISTRATOR = 3, _("Administrator")

    @classmethod
    def of(cls, user: User | AnonymousUser) -> "Role":
        if not user.is_authenticated:
            return cls.VISITOR
        return cls.ADMINISTRATOR if user.is_superuser else cls.LIBRARIAN if user.is_staff else cls.READER


class SignedInRequest(HttpRequest):
    user: User


def reader_required(view: View) -> View:
    return _requiring(Role.READER, view)


def librarian_required(view: View) -> View:
    return _requiring(Role.LIBRARIAN, view)


def administrator_required(view: View) -> View:
    return _requiring(Role.ADMINISTRATOR, view)


def _requiring(role: Role, view: View) -> View:
    @login_required
    @wraps(view)
    def guarded(request: SignedInRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if Role.of(request.user) < role:
            raise PermissionDenied
        return view(request, *args, **kwargs)

    vars(guarded)["role"] = role  # the rule that the test of every route holds it to
    return guarded
