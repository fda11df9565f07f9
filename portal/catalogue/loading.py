"""Stored mentions as linking sees them."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import starmap

import orjson
from django.db.models import TextField
from django.db.models.functions import Cast

from linking import plan
from portal.bulk import rows_where
from portal.catalogue.models import Mention

REMEMBERED = 16_000


def load_mentions(ids: Iterable[int]) -> list[plan.Mention]:
    """In the order of their ids. Their records are shared, so leave them as they are."""
    rows = Mention.objects.values_list("id", Cast("record", TextField()), "origin", "cited_in", "decided")
    return list(starmap(_mention, sorted(rows_where(rows, "id", ids))))


@lru_cache(maxsize=REMEMBERED)
def _mention(id: int, record: str, origin: plan.Origin, cited_in: int | None, decided: bool) -> plan.Mention:
    """Planning, describing and indexing all need a mention's profile. Keyed by the whole row, it cannot go stale."""
    return plan.Mention(id, orjson.loads(record), origin, cited_in, decided)


forget_mentions = _mention.cache_clear
