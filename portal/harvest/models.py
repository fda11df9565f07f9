from django.db import models
from django.utils.translation import gettext_lazy as _

from portal.catalogue.models import Collection
from portal.catalogue.models.common import CompactJSON


class Repository(models.Model):
    """An OAI-PMH repository, or one set of it, that fills a collection."""

    class Schedule(models.IntegerChoices):
        ON_REQUEST = 0, _("Only when asked")
        DAILY = 1, _("Daily")
        WEEKLY = 7, _("Weekly")
        MONTHLY = 30, _("Monthly")

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="repositories")
    url = models.TextField()
    set_spec = models.CharField(max_length=200, blank=True)
    metadata_prefix = models.CharField(max_length=50, default="oai_dc")
    every_days = models.SmallIntegerField(choices=Schedule, default=Schedule.ON_REQUEST)
    due_at = models.DateTimeField(null=True, blank=True, help_text="When a worker is to begin or go on.")
    finished_at = models.DateTimeField(null=True, blank=True)
    complete_to = models.DateField(null=True, blank=True, help_text="The day on which the last whole harvest began.")
    # The harvest under way, or else the last one.
    running = models.BooleanField(default=False)
    begun_on = models.DateField(null=True, blank=True, help_text="By the repository's own clock.")
    token = models.TextField(blank=True)
    restarted = models.BooleanField(default=False, help_text="The repository has forgotten a token once already.")
    added = models.IntegerField(default=0)
    changed = models.IntegerField(default=0)
    deleted = models.IntegerField(default=0)
    refused = models.IntegerField(default=0)
    problems = models.JSONField(default=list, blank=True, encoder=CompactJSON)
    error = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]
        verbose_name_plural = "repositories"

    def __str__(self) -> str:
        return f"{self.url} ({self.set_spec})" if self.set_spec else self.url
