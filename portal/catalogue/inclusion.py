"""Including new mentions in the graph, a batch at a time."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import DataError, Error, IntegrityError
from django.db.models import Exists, OuterRef

from linking import plan
from portal.bulk import rows_where, with_fresh_statistics
from portal.catalogue.batches import in_batches
from portal.catalogue.canopies import StoredCatalogue, canopy_index
from portal.catalogue.changes import graph_change, graph_lock
from portal.catalogue.loading import load_mentions, remembering_mentions
from portal.catalogue.models import Mention, MentionQuerySet, Source
from portal.catalogue.plans import apply_plan, plan_for
from portal.index.interface import IndexUnavailable
from portal.tuning import collecting_later

if TYPE_CHECKING:
    from linking.memo import Memo

logger = logging.getLogger(__name__)

LONG_BACKLOG = 20  # batches. Each further process takes up to 900 MB, which a few minutes saved are not worth.
READ = (Source.State.LINKING, Source.State.DONE)
SET_ASIDE = "Linking failed on some of its records, which were left out. The log names them; `relink` tries them again."


def include_waiting(progress: Callable[[int], None] = lambda count: None, processes: int = 1) -> None:
    """Link every mention that has no work yet. A Celery worker cannot start processes."""
    linking = Source.objects.filter(state=Source.State.LINKING)
    while linking.exists() or _ready().exists():
        batches = in_batches(_ready())
        # A rehearsal asks the index twice, which only the embedded one makes cheap.
        if processes > 1 and len(batches) > LONG_BACKLOG and not settings.ELASTICSEARCH_URL:
            from portal.catalogue.turns import include_in_turns

            included = include_in_turns(batches, processes)
        else:
            included = _include_each(batches)
        for ids in included:
            progress(len(ids))
        _finish_sources()


def _include_each(batches: Sequence[list[int]]) -> Iterator[list[int]]:
    with remembering_mentions():
        for ids in with_fresh_statistics(batches):
            include_batch(ids)
            yield ids


def rehearse_batch(ids: list[int]) -> None:
    """Plan without the lock, only so that `include_batch` finds the pairs compared."""
    # The library may change under it. A real fault comes again in the real pass.
    with collecting_later(), suppress(Exception):
        plan_for(load_mentions(ids), StoredCatalogue(), _memo_of(ids[0]))


def include_batch(ids: list[int]) -> None:
    with collecting_later():
        with graph_lock():
            _include(ids, _memo_of(ids[0]))
            _finish_sources()
            canopy_index.follower.catch_up()  # while this process remembers the mentions
        _memo_of.cache_clear()


@lru_cache(maxsize=1)
def _memo_of(batch: int) -> "Memo":
    from linking.memo import Memo  # loads NumPy

    return Memo()


def _waiting() -> MentionQuerySet:
    return Mention.objects.filter(work=None, set_aside=False)


def _ready() -> MentionQuerySet:
    return _waiting().filter(source__state__in=READ)


def _finish_sources() -> None:
    linked = Source.objects.filter(state=Source.State.LINKING).exclude(Exists(_waiting().filter(source=OuterRef("id"))))
    with graph_change():
        linked.update(state=Source.State.DONE)


def _include(ids: Sequence[int], memo: "Memo | None" = None) -> None:
    """Link those that still wait. A batch that fails is halved, so that one record cannot hold up a library."""
    canopy_index.follower.catch_up()
    # Filtered here: asked for `work IS NULL`, SQLite would walk the whole backlog.
    rows = rows_where(Mention.objects.values_list("id", "work", "set_aside", "source__state"), "id", ids)
    batch = load_mentions(id for id, work, set_aside, state in rows if not (work or set_aside) and state in READ)
    try:
        changes = plan_for(batch, StoredCatalogue(), memo)  # the slow part, so it stays outside the transaction
        with graph_change():
            apply_plan(changes, batch)
    except Exception as error:
        if not _may_come_from_a_record(error):
            raise
        if len(ids) == 1:
            _set_aside(ids[0])
            return
    else:
        return
    _include(ids[: len(ids) // 2])
    _include(ids[len(ids) // 2 :])


def _may_come_from_a_record(error: Exception) -> bool:
    """Or an outage, or a broken installation, would have every record set aside."""
    if isinstance(error, IndexUnavailable | OSError | MemoryError | Error):
        return isinstance(error, DataError | IntegrityError)
    plan_for([plan.Mention(0, {"title": "A sound record"})], StoredCatalogue())  # raises if nothing can be linked
    return True


def _set_aside(id: int) -> None:
    mention = Mention.objects.get(id=id)
    source = mention.source
    logger.exception("Linking %r of %s failed", str(mention)[:200], source.uploads.first())
    with graph_change():
        Mention.objects.filter(id=id).update(set_aside=True)
        source.warnings = list(dict.fromkeys([*source.warnings, SET_ASIDE]))
        source.save(update_fields=["warnings"])


def retry_set_aside() -> None:
    with graph_change():
        aside = Mention.objects.filter(work=None, set_aside=True)
        for source in Source.objects.filter(id__in=aside.values("source")):
            source.warnings = [warning for warning in source.warnings if warning != SET_ASIDE]
            source.save(update_fields=["warnings"])
        aside.update(set_aside=False)
    include_waiting()
