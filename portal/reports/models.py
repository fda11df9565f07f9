from pathlib import Path

from django.conf import settings
from django.db import models


class Snapshot(models.Model):
    """Names the file that holds the graph's arrays, so that a file from another state of the database is never used."""

    name = models.CharField(max_length=32)
    later = models.JSONField(default=list, help_text="The notices taken in since the file was written: [id, work].")

    def __str__(self) -> str:
        return self.name

    @property
    def path(self) -> Path:
        return settings.HOME / "counting" / f"{self.name}.npz"
