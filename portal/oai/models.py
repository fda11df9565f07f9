from django.db import models

from portal.catalogue.models import Work


class Item(models.Model):
    """A work that has been offered to harvesters. Its row stays for good, to tell them of a deletion."""

    work = models.OneToOneField(Work, models.CASCADE, primary_key=True, related_name="+")
    datestamp = models.DateTimeField(db_index=True)
    deleted = models.BooleanField()
    collections = models.TextField(help_text="Ids, each between spaces. A deleted item keeps its last ones.")

    def __str__(self) -> str:
        return f"#{self.work_id}"
