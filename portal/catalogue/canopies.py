"""The library as linking sees it: an index of canopy terms, and the variants of each work."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from linking import plan
from portal.bulk import rows_where
from portal.catalogue.followers import Topic
from portal.catalogue.loading import load_mentions
from portal.catalogue.models import Separation, Work
from portal.index.interface import Entry, Index, Schema
from portal.index.work_index import WorkIndex

RAREST_TERMS = 16
LEAST_SHARE = 0.25  # of the best candidate's score


def load_variants(works: Collection[int]) -> dict[int, list[plan.Mention]]:
    return mentions_by_work(dict(rows_where(Work.objects.values_list("id", "variants"), "id", works)))


def mentions_by_work(ids: Mapping[int, Sequence[int]]) -> dict[int, list[plan.Mention]]:
    """The listed mentions of each work. A corrected work also speaks as the librarian wrote it."""
    mentions = {mention.id: mention for mention in load_mentions([id for listed in ids.values() for id in listed])}
    variants = {work: [mentions[id] for id in listed] for work, listed in ids.items()}
    for work, record in rows_where(Work.objects.exclude(corrections={}).values_list("id", "record"), "id", ids):
        if listed := [replace(mention, decided=True) for mention in variants[work]]:
            variants[work] = [replace(listed[0], record=record), *listed]
    return variants


def canopy_entry(work: int, variants: Sequence[plan.Mention]) -> Entry:
    terms = {term for mention in variants for term in mention.terms}
    return {"id": work, "terms": " ".join(sorted(terms))}


def _entries(works: Sequence[int]) -> Iterator[Entry]:
    return (canopy_entry(work, variants) for work, variants in load_variants(works).items() if variants)


canopy_index = WorkIndex("canopies", Schema(version=1, words=["terms"]), _entries, [Topic.DESCRIPTION])


def similar_works(index: Index, queries: Sequence[Sequence[str]], limit: int) -> list[list[int]]:
    return index.similar("terms", queries, limit, RAREST_TERMS, LEAST_SHARE)


class StoredCatalogue:
    """Implements `linking.plan.Catalogue`."""

    def candidates(self, queries: Sequence[Sequence[str]], limit: int) -> list[list[int]]:
        return similar_works(canopy_index.current(), queries, limit)

    def variants(self, works: Collection[int]) -> dict[int, list[plan.Mention]]:
        return load_variants(works)

    def kept_apart(self, works: Collection[int]) -> list[tuple[int, int]]:
        among = set(works)
        pairs = rows_where(Separation.objects.values_list("work", "other"), "work", among)
        return [(work, other) for work, other in pairs if other in among]
