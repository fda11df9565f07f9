from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from portal.catalogue.models import Collection, Standing
from portal.catalogue.models.common import CompactJSON
from portal.harvest.models import Repository


class SiteQuerySet(models.QuerySet["Site"]):
    def active(self) -> "SiteQuerySet":
        return self.filter(collection__standing__gte=Standing.HIDDEN).select_related("collection").defer("example")


class Site(models.Model):
    """A journal's web site that fills a collection."""

    collection = models.ForeignKey(Collection, models.CASCADE, related_name="sites")
    example_url = models.TextField(help_text="An article's page.")
    example = models.TextField(blank=True, help_text="Its HTML, which is read and never shown.")
    answers = models.JSONField(default=dict, encoder=CompactJSON, help_text="What the cataloguer said of each field.")
    template = models.JSONField(default=list, encoder=CompactJSON, help_text="The rules derived from the answers.")
    use_metadata = models.BooleanField(_("Use the metadata that pages embed"), default=True)
    fetch_pdfs = models.BooleanField(_("Fetch linked PDF files"), default=True)
    every_days = models.SmallIntegerField(
        _("Look for changes"), choices=Repository.Schedule, default=Repository.Schedule.WEEKLY
    )
    running = models.BooleanField(default=False)
    due_at = models.DateTimeField(null=True, blank=True, help_text="When a worker is to begin or go on.")
    finished_at = models.DateTimeField(null=True, blank=True)
    failures = models.SmallIntegerField(default=0, help_text="Requests in a row that the server has not answered.")
    error = models.TextField(blank=True)

    objects = SiteQuerySet.as_manager()

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.example_url.split("/")[2]

    def get_absolute_url(self) -> str:
        return reverse("websites:site", args=[self.pk])


class Visited(models.Model):
    url = models.TextField()
    due = models.BooleanField(default=True, help_text="The harvest under way has yet to fetch it.")
    problem = models.TextField(blank=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.url


class Listing(Visited):
    """A sitemap or a contents page, which each harvest searches for new articles."""

    site = models.ForeignKey(Site, models.CASCADE, related_name="listings", db_index=False)
    found_in = models.ForeignKey("self", models.CASCADE, null=True, blank=True, related_name="+")
    articles = models.CharField(max_length=200, blank=True, help_text="Part of each article's address.")
    follow = models.CharField(max_length=200, blank=True, help_text="Part of each further contents page's address.")
    found = models.IntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["site", "url"], name="one_listing_per_address")]


class Article(Visited):
    class State(models.TextChoices):
        NEW = "new", _("Waiting")
        CATALOGUED = "catalogued", _("Catalogued")
        FLAGGED = "flagged", _("Does not fit")
        FAILED = "failed", _("Not fetched")
        IGNORED = "ignored", _("Ignored")

    site = models.ForeignKey(Site, models.CASCADE, related_name="articles", db_index=False)
    state = models.CharField(max_length=16, choices=State, default=State.NEW)
    conditions = models.JSONField(default=dict, help_text="Headers that ask for the page only if it has changed.")
    stored = models.JSONField(default=dict, encoder=CompactJSON, help_text="The title and fields last catalogued.")
    doubtful = models.JSONField(default=dict, encoder=CompactJSON, help_text="What a flagged page gave.")
    pdf_url = models.TextField(blank=True)
    pdf_due = models.BooleanField(default=False)
    pdf_conditions = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["site", "url"], name="one_article_per_address")]
        indexes = [models.Index(fields=["site", "due"], name="articles_due")]


class RobotsFile(models.Model):
    origin = models.TextField(unique=True)
    text = models.TextField(blank=True)
    fetched_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.origin}/robots.txt"
