"""The people and venues that works name."""

from django.db import models

from portal.catalogue.models.graph import Work


class Author(models.Model):
    name = models.TextField()
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="absorbed")

    def __str__(self) -> str:
        return self.name


class Authorship(models.Model):
    """A name in a work's list of authors. It is kept for hidden and withdrawn works too: filter by the work."""

    work = models.ForeignKey(Work, models.CASCADE, related_name="authorships")
    position = models.SmallIntegerField(help_text="Its index in the work's `author` list.")
    block = models.CharField(max_length=100, db_index=True, help_text="Names that may be one person share it.")
    author = models.ForeignKey(Author, models.PROTECT, null=True, related_name="authorships", db_index=False)
    decided = models.BooleanField(default=False, help_text="A librarian chose the author, so relinking leaves it.")

    class Meta:
        indexes = [models.Index(fields=["author", "work"], name="works_of_author")]

    def __str__(self) -> str:
        return f"{self.author or self.block} of #{self.work_id}"


class Venue(models.Model):
    """A journal, or a book or proceedings that holds other works."""

    name = models.TextField()
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, blank=True, related_name="absorbed")

    def __str__(self) -> str:
        return self.name


class VenueName(models.Model):
    """One spelling or abbreviation of a venue."""

    LENGTH = 400

    name = models.CharField(max_length=LENGTH, unique=True)
    block = models.CharField(max_length=100, db_index=True, help_text="Names that may be one venue share it.")
    venue = models.ForeignKey(Venue, models.PROTECT, related_name="names")
    decided = models.BooleanField(default=False, help_text="A librarian chose the venue, so relinking leaves it.")

    def __str__(self) -> str:
        return self.name
