from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.db.models.fields.json import KT
from django.db.models.functions import Cast, Coalesce, Greatest, Least
from django.urls import reverse

from portal.catalogue.models import Authorship, Standing, Work

WITHOUT_AUTHOR_WORDS = "-own"  # ends the key of a score for which the author's frequent words were dropped


class VerdictQuerySet(models.QuerySet["Verdict"]):
    def resolved(self) -> models.QuerySet[Any]:
        """With `low` and `high`: the works that the judged ones are now part of. So a merge can still be undone."""
        ends = [
            Coalesce(f"{side}__merged_into", side, output_field=models.BigIntegerField()) for side in ("work", "other")
        ]
        return self.annotate(low=Least(*ends), high=Greatest(*ends)).filter(low__lt=F("high")).order_by("id")


class Verdict(models.Model):
    """A librarian's decision that two works are, or are not, clones."""

    work = models.ForeignKey(Work, models.PROTECT, related_name="+")
    other = models.ForeignKey(Work, models.PROTECT, related_name="+")
    clone = models.BooleanField()
    note = models.TextField(blank=True)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    objects = VerdictQuerySet.as_manager()

    def __str__(self) -> str:
        return f"#{self.work_id} {'≈' if self.clone else '≉'} #{self.other_id}"


class PairQuerySet(models.QuerySet["Pair"]):
    def at_least(self, standing: int = Standing.HIDDEN) -> "PairQuerySet":
        return self.filter(first__standing__gte=standing, second__standing__gte=standing)

    def scored(self, key: str) -> models.QuerySet[Any]:
        """With `score` and `same_author`."""
        shared = Authorship.objects.filter(work=OuterRef("first"), author__authorships__work=OuterRef("second"))
        return self.annotate(score=Cast(KT(f"scores__{key}"), models.FloatField()), same_author=Exists(shared))


class Pair(models.Model):
    """Two works that are alike, or were judged. It is derived, and has every method's score."""

    first = models.ForeignKey(Work, models.CASCADE, related_name="+", db_index=False)
    second = models.ForeignKey(Work, models.CASCADE, related_name="+")
    scores = models.JSONField()
    shared_text = models.FloatField(null=True, help_text="The share of the shorter full text that the other has too.")
    verdict = models.ForeignKey(Verdict, models.SET_NULL, null=True, related_name="+")

    objects = PairQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["first", "second"], name="one_row_per_alike_pair"),
            models.CheckConstraint(condition=Q(first__lt=F("second")), name="alike_pair_in_order"),
        ]

    def __str__(self) -> str:
        return f"#{self.first_id} ~ #{self.second_id}"

    def get_absolute_url(self) -> str:
        return reverse("clones:pair", args=[self.first_id, self.second_id])


class Rule(models.Model):
    """What makes a pair suspect. There is one row once the library has been calibrated."""

    method = models.CharField(max_length=32)
    drop_author_words = models.BooleanField(default=False)
    threshold = models.FloatField()

    def __str__(self) -> str:
        return f"{self.key} ≥ {self.threshold}"

    @classmethod
    def current(cls) -> "Rule":
        from linking.similarity.methods import DEFAULT, METHODS

        return cls.objects.first() or cls(method=DEFAULT, threshold=METHODS[DEFAULT].threshold)

    @property
    def key(self) -> str:
        """Of the score, in `Pair.scores`."""
        return self.method + WITHOUT_AUTHOR_WORDS * self.drop_author_words
