"""Who did what and when, in enough detail to undo it."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from portal.catalogue.models import Notice
from portal.catalogue.models.common import CompactJSON


class Kind(models.TextChoices):
    MERGE_WORKS = "merge-works", _("Merged works")
    SPLIT_WORK = "split-work", _("Split a work")
    MOVE_MENTIONS = "move-mentions", _("Moved mentions")
    KEEP_APART = "keep-apart", _("Marked works as different")
    EDIT_WORK = "edit-work", _("Edited a work")
    ADD_REFERENCE = "add-reference", _("Added a reference")
    FIX_REFERENCE = "fix-reference", _("Fixed a reference")
    REMOVE_MENTIONS = "remove-mentions", _("Removed mentions")
    CONFIRM_MENTION = "confirm-mention", _("Confirmed an extraction")
    RELATE_WORKS = "relate-works", _("Related works")
    REMOVE_RELATION = "remove-relation", _("Removed a relation")
    MERGE_AUTHORS = "merge-authors", _("Merged authors")
    SPLIT_AUTHOR = "split-author", _("Split an author")
    RENAME_AUTHOR = "rename-author", _("Renamed an author")
    MERGE_VENUES = "merge-venues", _("Merged venues")
    SPLIT_VENUE = "split-venue", _("Split a venue")
    RENAME_VENUE = "rename-venue", _("Renamed a venue")
    EDIT_COLLECTION = "edit-collection", _("Changed a collection")
    REMOVE_COLLECTION = "remove-collection", _("Removed a collection")
    REMOVE_UPLOADS = "remove-uploads", _("Removed documents")
    CLOSE_REPORT = "close-report", _("Closed a reader's report")
    UNDO = "undo", _("Undid an operation")


class OperationQuerySet(models.QuerySet["Operation"]):
    def about(self, model: type[models.Model], ids: list[int]) -> "OperationQuerySet":
        subjects = Subject.objects.filter(table=model._meta.label_lower, row__in=ids)
        return self.filter(id__in=subjects.values("operation"))

    def listed(self) -> "OperationQuerySet":
        return self.select_related("user", "reverses", "undone_by").defer("lost_authorships")

    def under_way(self) -> "OperationQuerySet":
        """Those on collections and uploads that the works, or search, have yet to follow."""
        return self.filter(id__in=Notice.objects.filter(follower=Backlog.FOLLOWER).values("item"))

    def last_id(self) -> int:
        """What a form hands back as `seen`, so that an operation can tell whether a colleague was quicker."""
        return self.aggregate(last=models.Max("id"))["last"] or 0


class Operation(models.Model):
    kind = models.CharField(max_length=32, choices=Kind)
    note = models.TextField(blank=True, help_text="The titles or names concerned, as they were then.")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)
    reverses = models.OneToOneField("self", models.PROTECT, null=True, related_name="undone_by")
    last_mention = models.BigIntegerField(help_text="Mentions with higher ids came later.")
    lost_authorships = models.JSONField(default=list, encoder=CompactJSON, help_text="Of names that it took off works.")

    objects = OperationQuerySet.as_manager()

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return f"#{self.pk}: {self.get_kind_display()}"

    def get_absolute_url(self) -> str:
        return reverse("desk:operation", args=[self.pk])

    @property
    def under_way(self) -> bool:
        return Operation.objects.under_way().filter(id=self.pk).exists()


class Subject(models.Model):
    """A work, author, venue, collection or upload that an operation concerns."""

    operation = models.ForeignKey(Operation, models.CASCADE, related_name="subjects")
    table = models.CharField(max_length=40)
    row = models.BigIntegerField()

    class Meta:
        indexes = [models.Index(fields=["table", "row"], name="operations_on_row")]

    def __str__(self) -> str:
        return f"{self.table} #{self.row}"


class Change(models.Model):
    """One value that an operation set. With no `field` it is a whole row, and null means that there was none."""

    operation = models.ForeignKey(Operation, models.CASCADE, related_name="changes")
    table = models.CharField(max_length=40)
    row = models.BigIntegerField()
    field = models.CharField(max_length=60, blank=True)
    before = models.JSONField(null=True, encoder=CompactJSON)
    after = models.JSONField(null=True, encoder=CompactJSON)

    class Meta:
        indexes = [models.Index(fields=["table", "row"], name="changes_of_row")]

    def __str__(self) -> str:
        return f"{self.table} #{self.row} {self.field}"


class Backlog(models.Model):
    """A work that is still to be refreshed after an operation: see portal.desk.publishing."""

    FOLLOWER = "desk"

    operation = models.ForeignKey(Operation, models.CASCADE, related_name="backlog", db_index=False)
    work = models.BigIntegerField()

    class Meta:
        indexes = [models.Index(fields=["operation", "work"], name="backlog_of_operation")]

    def __str__(self) -> str:
        return f"#{self.work} after {self.operation}"
