"""What waits for a librarian's look, besides linking's doubts."""

from django.conf import settings
from django.db import models

from portal.catalogue.models import Mention, Work


class Report(models.Model):
    """A reader's word that something is wrong with a work."""

    LENGTH = 2000

    work = models.ForeignKey(Work, models.PROTECT, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    text = models.TextField(max_length=LENGTH)
    created_at = models.DateTimeField(auto_now_add=True)
    closed = models.BooleanField(default=False, db_index=True)

    def __str__(self) -> str:
        return self.text


class Suspect(models.Model):
    """A mention that was extracted with low confidence. Derived: see portal.desk.review.suspects."""

    mention = models.OneToOneField(Mention, models.CASCADE, primary_key=True, related_name="+")

    def __str__(self) -> str:
        return str(self.mention)
