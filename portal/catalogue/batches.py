"""Dividing mentions into the batches that are linked together."""

from django.db.models.fields.json import KT

from extraction.scripts import name_key
from portal.bulk import chunks
from portal.catalogue.models import MentionQuerySet

BATCH_SIZE = 5000
TITLE_START = 40


def in_batches(mentions: MentionQuerySet) -> list[list[int]]:
    """Their ids. A backlog goes by title, so that most works arrive whole and are described and indexed only once."""
    ids = list(mentions.values_list("id", flat=True)[: BATCH_SIZE + 1])
    if len(ids) > BATCH_SIZE:
        titles = mentions.values_list("id", KT("record__title")).iterator()
        ids = [id for _, id in sorted((_place(title), id) for id, title in titles)]
    return [sorted(batch) for batch in chunks(ids, BATCH_SIZE)]


def _place(title: object) -> str:
    """Mentions without a title come last, when the works that they may belong to are known."""
    return name_key(str(title or "")[:TITLE_START]) or "~"
