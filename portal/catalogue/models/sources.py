"""What librarians hand in."""

from pathlib import Path

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from portal.catalogue.models.common import Access, CompactJSON, Standing, Visitor


class Collection(models.Model):
    name = models.CharField(_("name"), max_length=200, unique=True)
    description = models.TextField(_("description"), blank=True)
    access = models.SmallIntegerField(_("who may read the full text"), choices=Access, default=Access.STAFF)
    standing = models.SmallIntegerField(_("standing"), choices=Standing, default=Standing.PUBLIC)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Source(models.Model):
    """A file's content, stored and read once however often it is uploaded."""

    class State(models.TextChoices):
        QUEUED = "queued", _("Waiting")
        READING = "reading", _("Reading")
        LINKING = "linking", _("Linking")
        DONE = "done", _("Catalogued")
        FAILED = "failed", _("Failed")
        CANCELLED = "cancelled", _("Cancelled")

    UNFINISHED = (State.QUEUED, State.READING, State.LINKING)

    sha256 = models.CharField(max_length=64, unique=True)
    suffix = models.CharField(max_length=16, blank=True)
    size = models.BigIntegerField()
    state = models.CharField(max_length=16, choices=State, default=State.QUEUED, db_index=True)
    error = models.TextField(blank=True)
    warnings = models.JSONField(default=list, blank=True, encoder=CompactJSON)
    # Derived: the most open of the collections that hold it.
    standing = models.SmallIntegerField(choices=Standing, default=Standing.PUBLIC)
    access = models.SmallIntegerField(choices=Access, default=Access.STAFF)

    def __str__(self) -> str:
        return self.sha256[:12] + self.suffix

    @property
    def path(self) -> Path:
        return settings.HOME / "files" / self.sha256[:2] / (self.sha256 + self.suffix)

    def is_readable_by(self, user: Visitor) -> bool:
        return self.standing >= Standing.lowest_seen_by(user) and self.access >= Access.lowest_open_to(user)


class FullText(models.Model):
    source = models.OneToOneField(Source, models.CASCADE, primary_key=True, related_name="text")
    pages = models.JSONField(encoder=CompactJSON)

    def __str__(self) -> str:
        return f"Text of {self.source}"


class UploadQuerySet(models.QuerySet["Upload"]):
    def at_least(self, standing: int) -> "UploadQuerySet":
        return self.filter(removed=False, collection__standing__gte=standing)


class Upload(models.Model):
    """A file as it was put into a collection."""

    collection = models.ForeignKey(Collection, models.PROTECT, related_name="uploads")
    source = models.ForeignKey(Source, models.PROTECT, related_name="uploads")
    name = models.TextField()
    repeat = models.BooleanField(default=False, help_text="The library had this content already.")
    removed = models.BooleanField(default=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = UploadQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name
