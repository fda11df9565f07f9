"""Including new mentions in the graph, a batch at a time."""

import logging
from collections.abc import Callable, Iterable, Sequence

from django.db import InterfaceError, OperationalError
from django.db.models import Exists, OuterRef
from django.utils import timezone

from linking import plan
from portal.bulk import insert_rows, rows_where, update_rows, with_fresh_statistics
from portal.catalogue.batches import in_batches
from portal.catalogue.canopies import StoredCatalogue, canopy_index
from portal.catalogue.changes import graph_change, graph_lock
from portal.catalogue.descriptions import REFERENCES_HEARD
from portal.catalogue.edges import add_edges
from portal.catalogue.loading import forget_mentions, load_mentions
from portal.catalogue.merging import merge_works
from portal.catalogue.models import Doubt, Mention, MentionQuerySet, Origin, Source, Work
from portal.catalogue.refresh import refresh_works
from portal.desk.learning.store import adapted_pair_model
from portal.index.interface import IndexUnavailable
from portal.tuning import collecting_later

logger = logging.getLogger(__name__)

READ = (Source.State.LINKING, Source.State.DONE)
OUTAGES = (IndexUnavailable, InterfaceError, OperationalError, OSError, MemoryError)
SET_ASIDE = "Linking failed on some of its records, which were left out. The log names them; `relink` tries them again."


def include_waiting(progress: Callable[[int], None] = lambda count: None) -> None:
    """Link every mention that has no work yet."""
    linking = Source.objects.filter(state=Source.State.LINKING)
    try:
        while linking.exists() or _ready().exists():
            for ids in with_fresh_statistics(in_batches(_ready())):
                with graph_lock(), collecting_later():
                    _include(ids)
                    _finish_sources()
                progress(len(ids))
            _finish_sources()
    finally:
        forget_mentions()


def _waiting() -> MentionQuerySet:
    return Mention.objects.filter(work=None, set_aside=False)


def _ready() -> MentionQuerySet:
    return _waiting().filter(source__state__in=READ)


def _finish_sources() -> None:
    linked = Source.objects.filter(state=Source.State.LINKING).exclude(Exists(_waiting().filter(source=OuterRef("id"))))
    with graph_change():
        linked.update(state=Source.State.DONE)


def _include(ids: Sequence[int]) -> None:
    """Link those that still wait. A batch that fails is halved, so that one record cannot hold up a library."""
    canopy_index.follower.catch_up()
    # Filtered here: asked for `work IS NULL`, SQLite would walk the whole backlog.
    rows = rows_where(Mention.objects.values_list("id", "work", "set_aside", "source__state"), "id", ids)
    batch = load_mentions(id for id, work, set_aside, state in rows if not (work or set_aside) and state in READ)
    try:
        changes = plan_for(batch, StoredCatalogue())  # the slow part, so it stays outside the transaction
        with graph_change():
            _apply(changes, batch)
    except OUTAGES:
        raise
    except Exception:
        if len(ids) == 1:
            _set_aside(ids[0])
            return
    else:
        return
    _include(ids[: len(ids) // 2])
    _include(ids[len(ids) // 2 :])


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


def _apply(changes: plan.Plan, mentions: list[plan.Mention]) -> None:
    created = iter(Work.objects.bulk_create(Work() for group in changes.groups if not group.works))
    work_of: dict[int, int] = {}
    merged: set[int] = set()
    for group in changes.groups:
        work, *duplicates = sorted(group.works) or [next(created).id]
        if duplicates:
            merge_works(work, duplicates)
            merged.update(group.works)
        work_of |= {link.mention: work for link in group.links}
    save_links((link for group in changes.groups for link in group.links), work_of)
    save_doubts(changes.doubts)

    # One more reference leaves a much-cited work's description, and its other edges, alone.
    much_cited = Work.objects.filter(citation_count__gte=REFERENCES_HEARD).values_list("id", flat=True)
    settled = set(rows_where(much_cited, "id", set(work_of.values())))
    changed = merged | {work_of[m.id] for m in mentions if m.origin != Origin.REFERENCE or work_of[m.id] not in settled}
    refresh_works(changed)
    add_edges([mention.id for mention in mentions if work_of[mention.id] not in changed])
    citing = Mention.objects.filter(id__among={mention.cited_in for mention in mentions if mention.cited_in})
    Work.objects.filter(id__in=citing.values("work")).update(changed_at=timezone.now())


def plan_for(mentions: list[plan.Mention], catalogue: plan.Catalogue) -> plan.Plan:
    from linking.inclusion import plan_inclusion  # loads NumPy and the models, which most pages never need

    return plan_inclusion(mentions, catalogue, adapted_pair_model()) if mentions else plan.Plan([])


def save_links(links: Iterable[plan.Link], work_of: dict[int, int]) -> None:
    rows = ((work_of[link.mention], link.score, link.reason, link.mention) for link in links)
    update_rows(Mention, ["work", "score", "reason"], sorted(rows, key=lambda row: row[-1]))


def save_doubts(doubts: list[plan.Doubt]) -> None:
    fields = ["mention", "other", "score", "reason", "ambiguous"]
    insert_rows(Doubt, fields, ([getattr(doubt, field) for field in fields] for doubt in doubts))
