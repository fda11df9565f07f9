"""Mentions, which are facts, and the works and citations that derive from them."""

from collections.abc import Iterable

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from portal.bulk import rows_where
from portal.catalogue.models.common import CompactJSON, Standing, Visitor
from portal.catalogue.models.sources import Collection, Source


class Origin(models.TextChoices):
    HEADER = "header", _("Header of a file")
    REFERENCE = "reference", _("Cited reference")
    RECORD = "record", _("Catalogue record")
    LOOKUP = "lookup", _("Outside database")


class WorkQuerySet(models.QuerySet["Work"]):
    def public(self) -> "WorkQuerySet":
        return self.filter(standing=Standing.PUBLIC)

    def visible_to(self, user: Visitor) -> "WorkQuerySet":
        return self.filter(standing__gte=Standing.lowest_seen_by(user))


class Work(models.Model):
    """A publication. The row outlives its last mention, so that its id is never given to another."""

    corrections = models.JSONField(
        default=dict, blank=True, encoder=CompactJSON, help_text="Librarians' field values; null clears a field."
    )
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="absorbed")
    # All below is derived: see portal.catalogue.refresh.
    record = models.JSONField(default=dict, encoder=CompactJSON)
    provenance = models.JSONField(default=dict, encoder=CompactJSON, help_text="The mention behind each field.")
    variants = models.JSONField(default=list, encoder=CompactJSON, help_text="The mentions that linking compares.")
    title = models.TextField(blank=True)
    year = models.SmallIntegerField(null=True, blank=True)
    venue = models.ForeignKey("Venue", models.PROTECT, null=True, blank=True, related_name="works")
    held = models.BooleanField(default=False, help_text="Known from a file or a record, not only from citations.")
    standing = models.SmallIntegerField(choices=Standing, default=Standing.WITHDRAWN)
    citation_count = models.IntegerField(default=0)
    independent_count = models.IntegerField(default=0, help_text="Citations from works that share no author.")
    changed_at = models.DateTimeField(default=timezone.now, db_index=True)

    objects = WorkQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["-citation_count", "id"], name="most_cited"),
            models.Index(fields=["held", "standing"], name="held_works"),
        ]

    def __str__(self) -> str:
        return self.title or f"#{self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("work", args=[self.pk])


class MentionQuerySet(models.QuerySet["Mention"]):
    def at_least(self, standing: int) -> "MentionQuerySet":
        """Mentions that stand at least so high. A reference goes with the record that lists it."""
        return self.filter(Q(cited_in=None) | Q(cited_in__removed=False), removed=False, source__standing__gte=standing)

    def public(self) -> "MentionQuerySet":
        return self.at_least(Standing.PUBLIC)

    def visible_to(self, user: Visitor) -> "MentionQuerySet":
        return self.at_least(Standing.lowest_seen_by(user))

    def describing(self) -> "MentionQuerySet":
        """Headers and catalogue records: what a source says of its own works."""
        return self.filter(cited_in=None).exclude(origin=Origin.LOOKUP)

    def ids_in(self, works: Iterable[int]) -> list[int]:
        """For finding the references that these works make.

        Given a join or a subquery instead, PostgreSQL expects a bibliography under every reference to them.
        """
        return list(rows_where(self.values_list("id", flat=True), "work", works))


class Mention(models.Model):
    """One description of a work: a file's header, a cited reference or an imported record."""

    source = models.ForeignKey(Source, models.PROTECT, related_name="mentions")
    origin = models.CharField(max_length=16, choices=Origin)
    record = models.JSONField(encoder=CompactJSON)
    cited_in = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="references")
    position = models.IntegerField(help_text="Its place in the bibliography, or among the file's records, from 1.")
    removed = models.BooleanField(default=False)
    decided = models.BooleanField(default=False, help_text="A librarian placed it, so relinking leaves it.")
    work = models.ForeignKey(Work, models.PROTECT, null=True, blank=True, related_name="mentions", db_index=False)
    score = models.FloatField(default=0)
    reason = models.TextField(blank=True)
    set_aside = models.BooleanField(db_default=False, help_text="Linking failed on it, so it waits for `relink`.")

    objects = MentionQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["work", "cited_in"], name="mentions_of_work")]

    def __str__(self) -> str:
        return self.record.get("raw") or self.record.get("title") or f"#{self.pk}"


class Citation(models.Model):
    citing = models.ForeignKey(Work, models.CASCADE, related_name="citations_made", db_index=False)
    cited = models.ForeignKey(Work, models.CASCADE, related_name="citations_received", db_index=False)
    year = models.SmallIntegerField(null=True, help_text="The citing work's year.")
    self_citation = models.BooleanField(help_text="The two works share an author.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["citing", "cited"], name="one_edge_per_pair"),
            models.CheckConstraint(condition=~Q(citing=F("cited")), name="no_self_loop"),
        ]
        indexes = [models.Index(fields=["cited", "year", "self_citation", "citing"], name="citations_received")]

    def __str__(self) -> str:
        return f"#{self.citing_id} → #{self.cited_id}"


class Holding(models.Model):
    """A collection has a file or a record of a work."""

    work = models.ForeignKey(Work, models.CASCADE, related_name="holdings")
    collection = models.ForeignKey(Collection, models.CASCADE, related_name="holdings", db_index=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["collection", "work"], name="one_holding_per_pair")]

    def __str__(self) -> str:
        return f"#{self.work_id} in {self.collection}"


class Separation(models.Model):
    """A librarian's decision that two works are different. It follows either work through merges."""

    work = models.ForeignKey(Work, models.PROTECT, related_name="+")
    other = models.ForeignKey(Work, models.PROTECT, related_name="+")

    def __str__(self) -> str:
        return f"#{self.work_id} ≠ #{self.other_id}"


class Doubt(models.Model):
    """Two mentions that linking left in different works, although they may be one."""

    mention = models.ForeignKey(Mention, models.CASCADE, related_name="+")
    other = models.ForeignKey(Mention, models.CASCADE, related_name="+")
    score = models.FloatField()
    reason = models.TextField()
    ambiguous = models.BooleanField(help_text="The mention fits another work just as well.")

    def __str__(self) -> str:
        return f"{self.mention} ≟ {self.other}"
