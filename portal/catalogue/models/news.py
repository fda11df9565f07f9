from django.db import models


class Notice(models.Model):
    """A change that one follower, such as the search index, has yet to take in: see portal.catalogue.followers."""

    follower = models.CharField(max_length=32)
    item = models.BigIntegerField()

    class Meta:
        indexes = [models.Index(fields=["follower", "item"], name="notices_of_follower")]

    def __str__(self) -> str:
        return f"{self.follower}: #{self.item}"
