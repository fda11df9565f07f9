"""Stored mentions as linking sees them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar, Token
from functools import lru_cache
from itertools import starmap

import orjson
from django.db.models import TextField
from django.db.models.functions import Cast

from linking import plan
from portal.bulk import rows_where
from portal.catalogue.models import Mention

REMEMBERED = 48_000  # a batch, and the variants that it is compared with


def _mention(id: int, record: str, origin: plan.Origin, cited_in: int | None, decided: bool) -> plan.Mention:
    return plan.Mention(id, orjson.loads(record), origin, cited_in, decided)


_make: ContextVar[Callable[..., plan.Mention]] = ContextVar("make", default=_mention)


def load_mentions(ids: Iterable[int]) -> list[plan.Mention]:
    """In the order of their ids. Their records may be shared, so leave them as they are."""
    rows = Mention.objects.values_list("id", Cast("record", TextField()), "origin", "cited_in", "decided")
    return list(starmap(_make.get(), sorted(rows_where(rows, "id", ids))))


def remember_mentions() -> Token[Callable[..., plan.Mention]]:
    """Planning, describing and indexing all need a mention's profile. Kept by its whole row, it cannot go stale."""
    return _make.set(lru_cache(REMEMBERED)(_mention))


@contextmanager
def remembering_mentions() -> Iterator[None]:
    token = remember_mentions()
    try:
        yield
    finally:
        _make.reset(token)
