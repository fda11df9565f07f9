"""Linking the whole library again, with the current models."""

import secrets
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from itertools import count, starmap

from django.db.models import Max

from linking import plan
from linking.variants import select_variants
from portal.bulk import chunks, rows_where
from portal.catalogue.authors import regroup
from portal.catalogue.batches import in_batches
from portal.catalogue.canopies import canopy_entry, canopy_index, mentions_by_work, similar_works
from portal.catalogue.changes import graph_change, graph_lock
from portal.catalogue.edges import recount
from portal.catalogue.identities import assign_owners, heirs
from portal.catalogue.inclusion import retry_set_aside
from portal.catalogue.loading import load_mentions, remembering_mentions
from portal.catalogue.merging import merge_works
from portal.catalogue.models import Authorship, Doubt, Mention, Separation, Work
from portal.catalogue.plans import plan_for, save_doubts, save_links
from portal.catalogue.refresh import refresh_works
from portal.catalogue.venues import regroup_venues
from portal.index.backends import open_index


def relink(progress: Callable[[int], None] = lambda count: None) -> int:
    """Rebuild all that is derived, keeping ids and decisions. Returns how many mentions changed their work."""
    with graph_lock(), remembering_mentions():
        draft = Draft()
        draft.make(progress)  # until it is whole, the library is untouched
        with graph_change():
            moved = _adopt(draft)
            regroup_venues()
            for works in chunks(Work.objects.order_by("id").values_list("id", flat=True)):
                refresh_works(works)
                recount(works)
            for blocks in chunks(sorted(set(Authorship.objects.values_list("block", flat=True))), 1000):
                regroup(blocks)
    retry_set_aside()
    return moved


class Draft:
    """A new grouping of the library's mentions, made in memory. Implements `linking.plan.Catalogue`.

    A cluster that starts from a work on which a librarian has ruled has that work's id.
    """

    def __init__(self) -> None:
        self.previous: dict[int, int] = {}
        self.anchors: dict[int, int] = {}
        self.members: dict[int, list[int]] = defaultdict(list)
        self.representatives: dict[int, list[int]] = {}
        self.separations: list[tuple[int, int]] = []
        self.links: list[plan.Link] = []
        self.doubts: list[plan.Doubt] = []
        self.index = open_index(f"draft-{secrets.token_hex(6)}", canopy_index.schema)

    def make(self, progress: Callable[[int], None]) -> None:
        self.previous = dict(Mention.objects.exclude(work=None).order_by("id").values_list("id", "work"))
        self.separations = list(Separation.objects.values_list("work", "other"))
        self.anchors = _anchors({work for pair in self.separations for work in pair})
        self.new_ids = count((Work.objects.aggregate(last=Max("id"))["last"] or 0) + 1)
        self.index.create()
        try:
            anchored = defaultdict(list)
            for mention in load_mentions(sorted(self.anchors)):
                anchored[self.anchors[mention.id]].append(mention)
                self.members[self.anchors[mention.id]].append(mention.id)
            self._represent(anchored, gone=[])
            for ids in in_batches(Mention.objects.exclude(work=None)):
                self._include(load_mentions(id for id in ids if id not in self.anchors))
                progress(len(ids))
        finally:
            self.index.drop()

    def _include(self, batch: list[plan.Mention]) -> None:
        changes = plan_for(batch, self)
        mentions = {mention.id: mention for mention in batch}
        known = self.variants([cluster for group in changes.groups for cluster in group.works])
        evidence, merged = {}, {}
        for group in changes.groups:
            cluster, *duplicates = sorted(group.works) or [next(self.new_ids)]
            for duplicate in duplicates:
                merged[duplicate] = cluster
                self.members[cluster] += self.members.pop(duplicate)
            self.members[cluster] += [link.mention for link in group.links]
            self.links += group.links
            evidence[cluster] = [mention for work in group.works for mention in known[work]]
            evidence[cluster] += [mentions[link.mention] for link in group.links]
        self.doubts += changes.doubts
        self.separations = [(merged.get(a, a), merged.get(b, b)) for a, b in self.separations]
        self._represent(evidence, gone=list(merged))

    def _represent(self, evidence: dict[int, list[plan.Mention]], gone: list[int]) -> None:
        for cluster, mentions in evidence.items():
            self.representatives[cluster] = list(dict.fromkeys(variant.id for variant in select_variants(mentions)))
        self.index.write(starmap(canopy_entry, self.variants(evidence).items()), gone)

    def candidates(self, queries: Sequence[Sequence[str]], limit: int) -> list[list[int]]:
        return similar_works(self.index, queries, limit)

    def variants(self, works: Collection[int]) -> dict[int, list[plan.Mention]]:
        return mentions_by_work({work: self.representatives[work] for work in works})

    def kept_apart(self, works: Collection[int]) -> list[tuple[int, int]]:
        among = set(works)
        return [pair for pair in self.separations if among.issuperset(pair)]


def _anchors(separated: set[int]) -> dict[int, int]:
    """The mentions that must stay in their works for every decision to keep its meaning."""
    anchors = dict(Mention.objects.filter(decided=True).exclude(work=None).values_list("id", "work"))
    ruled = separated | set(anchors.values()) | set(Work.objects.exclude(corrections={}).values_list("id", flat=True))
    for work, variants in rows_where(Work.objects.values_list("id", "variants"), "id", ruled):
        anchors |= dict.fromkeys(variants, work)
    return anchors


def _adopt(draft: Draft) -> int:
    def create(groups: Sequence[Sequence[int]]) -> list[int]:
        return [work.id for work in Work.objects.bulk_create(Work() for _ in groups)]

    labels = {mention: cluster for cluster, members in draft.members.items() for mention in members}
    works = assign_owners(labels, draft.previous, draft.anchors, create)
    save_links(draft.links, works)
    for work, heir in heirs(draft.previous, works).items():
        merge_works(heir, [work])
    Doubt.objects.all().delete()
    save_doubts(draft.doubts)
    return sum(works[mention] != work for mention, work in draft.previous.items())
