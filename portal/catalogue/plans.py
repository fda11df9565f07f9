"""Asking `linking` for a plan of changes, and carrying one out."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.utils import timezone

from linking import plan
from portal.bulk import insert_rows, rows_where, update_rows
from portal.catalogue.descriptions import REFERENCES_HEARD
from portal.catalogue.edges import add_edges, sync_edges
from portal.catalogue.merging import merge_works
from portal.catalogue.models import Doubt, Mention, Origin, Work
from portal.catalogue.refresh import refresh_works
from portal.desk.learning.store import adapted_pair_model

if TYPE_CHECKING:
    from linking.memo import Memo


def apply_plan(changes: plan.Plan, mentions: list[plan.Mention]) -> None:
    created = iter(Work.objects.bulk_create(Work() for group in changes.groups if not group.works))
    work_of: dict[int, int] = {}
    absorbed = {work for group in changes.groups for work in sorted(group.works)[1:]}
    moved = list(rows_where(Mention.objects.values_list("id", flat=True), "work", absorbed))
    merged: set[int] = set()
    for group in changes.groups:
        work, *duplicates = sorted(group.works) or [next(created).id]
        if duplicates:
            merge_works(work, duplicates)
            merged.update(group.works)
        work_of |= {link.mention: work for link in group.links}
    save_links((link for group in changes.groups for link in group.links), work_of)
    save_doubts(changes.doubts)

    # One more reference leaves a much-cited work's description alone.
    much_cited = Work.objects.filter(citation_count__gte=REFERENCES_HEARD).values_list("id", flat=True)
    settled = set(rows_where(much_cited, "id", set(work_of.values())))
    changed = merged | {work_of[m.id] for m in mentions if m.origin != Origin.REFERENCE or work_of[m.id] not in settled}
    # A work's earlier citations stand, so they are not read again.
    refresh_works(changed, ["citing"])
    sync_edges(absorbed, ["cited"])
    add_edges([*work_of, *moved])
    citing = Mention.objects.filter(id__among={mention.cited_in for mention in mentions if mention.cited_in})
    Work.objects.filter(id__in=citing.values("work")).update(changed_at=timezone.now())


def plan_for(mentions: list[plan.Mention], catalogue: plan.Catalogue, memo: "Memo | None" = None) -> plan.Plan:
    from linking.inclusion import plan_inclusion  # loads NumPy and the models, which most pages never need

    return plan_inclusion(mentions, catalogue, adapted_pair_model(), memo) if mentions else plan.Plan([])


def save_links(links: Iterable[plan.Link], work_of: dict[int, int]) -> None:
    rows = ((work_of[link.mention], link.score, link.reason, link.mention) for link in links)
    update_rows(Mention, ["work", "score", "reason"], sorted(rows, key=lambda row: row[-1]))


def save_doubts(doubts: list[plan.Doubt]) -> None:
    fields = ["mention", "other", "score", "reason", "ambiguous"]
    insert_rows(Doubt, fields, ([getattr(doubt, field) for field in fields] for doubt in doubts))
