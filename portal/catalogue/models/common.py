import json

import orjson
from django.contrib.auth.models import AbstractBaseUser, AnonymousUser
from django.db import models
from django.utils.translation import gettext_lazy as _

Visitor = AbstractBaseUser | AnonymousUser


class Standing(models.IntegerChoices):
    """Whether something is part of the catalogue. Only public mentions make citations."""

    WITHDRAWN = 0, _("Removed")
    HIDDEN = 1, _("Hidden")
    PUBLIC = 2, _("Public")

    @classmethod
    def lowest_seen_by(cls, user: Visitor) -> "Standing":
        return cls.HIDDEN if getattr(user, "is_staff", False) else cls.PUBLIC


class Access(models.IntegerChoices):
    """Who may read a file and its full text."""

    STAFF = 0, _("Librarians only")
    READERS = 1, _("Signed-in readers")
    EVERYONE = 2, _("Everyone")

    @classmethod
    def lowest_open_to(cls, user: Visitor) -> "Access":
        if getattr(user, "is_staff", False):
            return cls.STAFF
        return cls.READERS if user.is_authenticated else cls.EVERYONE


class CompactJSON(json.JSONEncoder):
    """Stores Cyrillic as itself, in a third of the space of escapes."""

    def encode(self, o: object) -> str:
        return orjson.dumps(o).decode()
