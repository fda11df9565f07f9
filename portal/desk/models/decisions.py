"""The decisions that the graph itself has no need of.

Their mentions have no constraint, since an undo may bring a row back after a new reading has dropped its mention.
"""

from django.db import models
from django.utils.translation import gettext_lazy as _

from portal.catalogue.models import Mention, Work


class Relation(models.Model):
    """`work` is an edition, a translation, ... of `other`. Either may since have been merged away."""

    class Type(models.TextChoices):
        EDITION = "edition", _("Edition of")
        TRANSLATION = "translation", _("Translation of")
        ERRATUM = "erratum", _("Erratum to")
        PART = "part", _("Part of")
        COMMENT = "comment", _("Comment on")
        VERSION = "version", _("Version of")

    INVERSE_LABELS: dict[str, object] = {
        Type.EDITION: _("Has the edition"),
        Type.TRANSLATION: _("Translated as"),
        Type.ERRATUM: _("Corrected by"),
        Type.PART: _("Has the part"),
        Type.COMMENT: _("Commented on in"),
        Type.VERSION: _("Has the version"),
    }

    work = models.ForeignKey(Work, models.PROTECT, related_name="+")
    other = models.ForeignKey(Work, models.PROTECT, related_name="+")
    type = models.CharField(max_length=16, choices=Type)

    def __str__(self) -> str:
        return f"#{self.work_id} {self.type} #{self.other_id}"


class Judgement(models.Model):
    """Two mentions that a librarian has compared. The pair model learns from whether they now share a work."""

    mention = models.ForeignKey(Mention, models.CASCADE, related_name="+", db_constraint=False)
    other = models.ForeignKey(Mention, models.CASCADE, related_name="+", db_constraint=False)

    def __str__(self) -> str:
        return f"{self.mention} ≟ {self.other}"


class Confirmation(models.Model):
    """A librarian has found an extraction right, or has written it."""

    mention = models.ForeignKey(Mention, models.CASCADE, related_name="confirmations", db_constraint=False)

    def __str__(self) -> str:
        return str(self.mention)
