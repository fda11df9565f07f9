from django.db import models
from django.utils.translation import gettext_lazy as _

from portal.catalogue.models import Mention, Source, Work
from portal.catalogue.models.common import CompactJSON
from portal.lookups.keys import key_path


class Service(models.Model):
    """An outside database. Nothing is sent to it until an administrator turns it on."""

    class Kind(models.TextChoices):
        CROSSREF = "crossref", "Crossref"
        OPENALEX = "openalex", "OpenAlex"
        CATALOGUE = "catalogue", _("Catalogue")

    kind = models.CharField(max_length=16, choices=Kind, default=Kind.CATALOGUE)
    name = models.CharField(_("Name"), max_length=100, unique=True)
    enabled = models.BooleanField(default=False)
    automatic = models.BooleanField(default=False, help_text="Every public work that the library holds is looked up.")
    url = models.TextField(help_text="The API's root, or a catalogue's query with {title} and the like in it.")
    email = models.EmailField(blank=True)
    key_file = models.CharField(max_length=500, blank=True)
    # A catalogue
    encoding = models.CharField(max_length=16, default="utf-8")
    results = models.CharField(max_length=200, blank=True, help_text="Part of the address of each link to a result.")
    example_url = models.TextField(blank=True)
    answers = models.JSONField(default=dict, encoder=CompactJSON)
    template = models.JSONField(default=list, encoder=CompactJSON)
    use_metadata = models.BooleanField(default=True)
    # State
    source = models.OneToOneField(Source, models.PROTECT, null=True, blank=True, related_name="+")
    failures = models.SmallIntegerField(default=0)
    resume_at = models.DateTimeField(null=True, blank=True)
    error = models.TextField(blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def key(self) -> str:
        return key_path(self.key_file).read_text() if self.key_file and not self.has_lost_key else ""

    @property
    def has_lost_key(self) -> bool:
        """As after a restore."""
        return bool(self.key_file) and not key_path(self.key_file).exists()


class Lookup(models.Model):
    """The question about one work to one service, and what came of it."""

    class State(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        FOUND = "found", _("Found")
        MISSING = "missing", _("Not found")
        UNLIKE = "unlike", _("Only other works found")
        AMBIGUOUS = "ambiguous", _("Several answers fit")
        REJECTED = "rejected", _("Removed by a librarian")

    service = models.ForeignKey(Service, models.CASCADE, related_name="lookups", db_index=False)
    work = models.ForeignKey(Work, models.CASCADE, related_name="lookups")
    state = models.CharField(max_length=16, choices=State, default=State.WAITING)
    rank = models.IntegerField(default=0, help_text="Lower goes first; each failure sends it further back.")
    mention = models.ForeignKey(Mention, models.SET_NULL, null=True, blank=True, related_name="+")
    answered_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["service", "work"], name="one_lookup_per_pair")]
        indexes = [models.Index(fields=["service", "state", "rank"], name="lookups_waiting")]

    def __str__(self) -> str:
        return f"#{self.work_id} in {self.service}"


class CachedReply(models.Model):
    service = models.ForeignKey(Service, models.CASCADE, related_name="replies", db_index=False)
    request = models.CharField(max_length=64, help_text="The SHA-256 of its address.")
    content = models.JSONField(encoder=CompactJSON, help_text="The records, or the links to them, that it gave.")
    received_at = models.DateTimeField(db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["service", "request"], name="one_reply_per_request")]

    def __str__(self) -> str:
        return self.request
