from django.db import models


class Generation(models.Model):
    """One build of an index. Searches use the complete one while its successor is filled."""

    index = models.CharField(max_length=32)
    name = models.CharField(max_length=64, unique=True)
    version = models.IntegerField()
    embedded = models.BooleanField()
    complete = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name
