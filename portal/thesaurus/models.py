from django.db import models
from django.db.models import Exists, OuterRef
from django.urls import reverse
from django.utils.translation import get_language, gettext
from django.utils.translation import gettext_lazy as _

from extraction.keywords.concepts import LONGEST_CODE, LONGEST_LABEL
from portal.catalogue.models import Standing, Work
from portal.catalogue.models.common import CompactJSON, Visitor


class Thesaurus(models.Model):
    class Codes(models.TextChoices):
        NONE = "", _("No")
        UDC = "udc", _("UDC")
        BBK = "bbk", _("BBK")
        SPECIALITY = "speciality", _("Speciality")

    LEARNED = "Translated keywords"  # the one that accepted pairs go into

    name = models.CharField(_("name"), max_length=200, unique=True)
    codes = models.CharField(max_length=16, choices=Codes, blank=True, help_text="The works' field with its codes.")

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return gettext("Translated keywords") if self.name == self.LEARNED else self.name

    def get_absolute_url(self) -> str:
        return reverse("thesaurus", args=[self.pk])


class SubjectQuerySet(models.QuerySet["Subject"]):
    def visible_to(self, user: Visitor) -> "SubjectQuerySet":
        """Others than librarians see a subject through its works, since a term may come from a hidden one."""
        if Standing.lowest_seen_by(user) < Standing.PUBLIC:
            return self.all()
        return self.filter(Exists(Filing.objects.visible_to(user).filter(subject=OuterRef("id"))))


class Subject(models.Model):
    thesaurus = models.ForeignKey(Thesaurus, models.CASCADE, related_name="subjects", db_index=False)
    key = models.TextField(help_text="What identifies it when its file is imported again.")
    parent = models.ForeignKey("self", models.DO_NOTHING, null=True, blank=True, related_name="children")
    code = models.CharField(_("code"), max_length=LONGEST_CODE, blank=True)
    ru = models.CharField(_("in Russian"), max_length=LONGEST_LABEL, blank=True)
    en = models.CharField(_("in English"), max_length=LONGEST_LABEL, blank=True)
    synonyms = models.JSONField(_("synonyms"), default=list, blank=True, encoder=CompactJSON)
    definition = models.TextField(_("definition"), blank=True)
    usage = models.JSONField(default=list, blank=True, encoder=CompactJSON, help_text="Marks such as “устар.”.")
    sought = models.BooleanField(_("look for it in texts"), default=True)
    edited = models.BooleanField(default=False, help_text="A librarian changed it, so an import leaves it.")

    objects = SubjectQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["thesaurus", "key"], name="one_subject_per_key")]

    def __str__(self) -> str:
        return next(iter(self.names), self.code)

    def get_absolute_url(self) -> str:
        return reverse("subject", args=[self.pk])

    @property
    def names(self) -> list[str]:
        """The preferred labels, the one in the visitor's language first."""
        return list(filter(None, (self.ru, self.en) if get_language() == "ru" else (self.en, self.ru)))

    @property
    def labels(self) -> list[str]:
        return list(filter(None, [self.ru, self.en, *self.synonyms]))

    def ancestors(self) -> list["Subject"]:
        """From the top down."""
        return [*self.parent.ancestors(), self.parent] if self.parent else []


class Label(models.Model):
    """Derived: the stems of one of a subject's terms, by which a query or a keyword finds the subject."""

    LENGTH = 300

    subject = models.ForeignKey(Subject, models.CASCADE, related_name="+")
    stems = models.CharField(max_length=LENGTH, db_index=True)

    def __str__(self) -> str:
        return self.stems


class FilingQuerySet(models.QuerySet["Filing"]):
    def visible_to(self, user: Visitor) -> "FilingQuerySet":
        # A work whose file was just hidden may stay public as a cited one; what came from the file goes at once.
        return self.filter(work__standing__gte=Standing.lowest_seen_by(user)).exclude(held=True, work__held=False)


class Filing(models.Model):
    """Derived: a work is under a subject, either as one of its own or because a narrower subject is."""

    work = models.ForeignKey(Work, models.CASCADE, related_name="filings")
    subject = models.ForeignKey(Subject, models.CASCADE, related_name="filings", db_index=False)
    own = models.BooleanField()
    held = models.BooleanField(help_text="The work had a file or a record when it was indexed.")

    objects = FilingQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["subject", "work"], name="one_filing_per_pair")]

    def __str__(self) -> str:
        return f"#{self.work_id} under #{self.subject_id}"


class Revision(models.Model):
    """The state of all thesauri. There is one row, or none in a library that never had a thesaurus."""

    token = models.CharField(max_length=32)
    queued = models.BooleanField(help_text="Every work has been queued for indexing under it.")

    def __str__(self) -> str:
        return self.token


class RejectedPair(models.Model):
    """Two keywords of a bilingual header that a librarian says are no translation of each other."""

    ru = models.TextField()
    en = models.TextField()

    def __str__(self) -> str:
        return f"{self.ru} ≠ {self.en}"


class DictionaryServer(models.Model):
    """The DICT server that keywords are sent to. There is none until an administrator names one."""

    host = models.CharField(_("host"), max_length=253)
    port = models.PositiveIntegerField(_("port"), default=2628)
    from_english = models.CharField(_("English–Russian database"), max_length=100, blank=True)
    from_russian = models.CharField(_("Russian–English database"), max_length=100, blank=True)

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"
