from django.db import models

from portal.catalogue.models import Collection, Mention, Source
from portal.catalogue.models.common import CompactJSON


class RecordFile(models.Model):
    """How far a file of catalogue records has been read, and what was wrong in it."""

    source = models.OneToOneField(Source, models.CASCADE, primary_key=True, related_name="record_file")
    table = models.BooleanField(default=False)
    layout = models.JSONField(default=dict, encoder=CompactJSON, help_text="A librarian's choice of a table's columns.")
    keyed = models.BooleanField(default=False, help_text="A harvested batch, whose records later batches replace.")
    records = models.IntegerField(default=0)
    references = models.IntegerField(default=0)
    refused = models.IntegerField(default=0)
    problems = models.JSONField(default=list, encoder=CompactJSON, help_text="Why the first of them were refused.")

    def __str__(self) -> str:
        return f"Records of {self.source}"

    @property
    def entries(self) -> int:
        return self.records + self.refused


class KeyedRecord(models.Model):
    """The mention that stands for a record with an outside identifier."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="+", db_index=False)
    key = models.TextField()
    mention = models.OneToOneField(Mention, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, blank=True, help_text="Of the latest version; empty once it is deleted.")
    withdrawn = models.BooleanField(default=False, help_text="Its deletion, not a librarian, removed the mention.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["collection", "key"], name="one_record_per_key")]

    def __str__(self) -> str:
        return self.key
