"""Including new mentions in the graph, a batch at a time."""

from collections.abc import Callable, Iterable

from django.db.models import Exists, OuterRef

from linking import plan
from portal.bulk import insert_rows, rows_where, update_rows
from portal.catalogue.canopies import StoredCatalogue, canopy_index
from portal.catalogue.changes import graph_change, graph_lock
from portal.catalogue.descriptions import REFERENCES_HEARD, load_mentions
from portal.catalogue.merging import merge_works
from portal.catalogue.models import Doubt, Mention, Origin, Source, Work
from portal.catalogue.refresh import refresh_works
from portal.desk.learning.store import adapted_pair_model

BATCH_SIZE = 5000


def include_waiting(progress: Callable[[int], None] = lambda count: None) -> None:
    """Link every mention that has no work yet."""
    waiting = Mention.objects.filter(work=None)
    ready = waiting.filter(source__state__in=[Source.State.LINKING, Source.State.DONE])
    linking = Source.objects.filter(state=Source.State.LINKING)
    while linking.exists() or ready.exists():
        with graph_lock():
            canopy_index.follower.catch_up()
            batch = load_mentions(list(ready.order_by("id").values_list("id", flat=True)[:BATCH_SIZE]))
            changes = plan_for(batch, StoredCatalogue())  # the slow part, so it stays outside the transaction
            with graph_change():
                _apply(changes, batch)
                linking.exclude(Exists(waiting.filter(source=OuterRef("id")))).update(state=Source.State.DONE)
        progress(len(batch))


def _apply(changes: plan.Plan, mentions: list[plan.Mention]) -> None:
    created = iter(Work.objects.bulk_create(Work() for group in changes.groups if not group.works))
    work_of: dict[int, int] = {}
    touched: set[int] = set()
    for group in changes.groups:
        work, *duplicates = sorted(group.works) or [next(created).id]
        if duplicates:
            merge_works(work, duplicates)
            touched.update(group.works)
        work_of |= {link.mention: work for link in group.links}
    save_links((link for group in changes.groups for link in group.links), work_of)
    save_doubts(changes.doubts)
    refresh_works(touched | _works_to_refresh(mentions, work_of))


def plan_for(mentions: list[plan.Mention], catalogue: plan.Catalogue) -> plan.Plan:
    from linking.inclusion import plan_inclusion  # loads NumPy and the models, which most pages never need

    return plan_inclusion(mentions, catalogue, adapted_pair_model()) if mentions else plan.Plan([])


def save_links(links: Iterable[plan.Link], work_of: dict[int, int]) -> None:
    rows = ((work_of[link.mention], link.score, link.reason, link.mention) for link in links)
    update_rows(Mention, ["work", "score", "reason"], rows)


def save_doubts(doubts: list[plan.Doubt]) -> None:
    fields = ["mention", "other", "score", "reason", "ambiguous"]
    insert_rows(Doubt, fields, ([getattr(doubt, field) for field in fields] for doubt in doubts))


def _works_to_refresh(mentions: list[plan.Mention], work_of: dict[int, int]) -> set[int]:
    """One more reference leaves a much-cited work's description alone; its edge comes with the citing work."""
    much_cited = Work.objects.filter(citation_count__gte=REFERENCES_HEARD).values_list("id", flat=True)
    settled = set(rows_where(much_cited, "id", set(work_of.values())))
    described = {work_of[m.id] for m in mentions if m.origin != Origin.REFERENCE or work_of[m.id] not in settled}
    citing = Mention.objects.values_list("work", flat=True)
    return described | set(rows_where(citing, "id", {mention.cited_in for mention in mentions if mention.cited_in}))
