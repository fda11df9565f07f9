"""What arrived while two works or authors were one has to choose between them once they are parted."""

from collections.abc import Collection, Sequence
from itertools import combinations

from django.db.models import Model

from linking import plan
from linking.variants import select_variants
from portal.bulk import chunks, update_rows
from portal.catalogue.authors import authors_changed
from portal.catalogue.batches import BATCH_SIZE
from portal.catalogue.descriptions import REFERENCES_HEARD
from portal.catalogue.loading import load_mentions
from portal.catalogue.models import Author, Authorship, Mention, Work
from portal.catalogue.plans import plan_for
from portal.desk.cells import table_of
from portal.desk.journal import Journal
from portal.desk.models import Change, Operation


def place_latecomers(journal: Journal, undone: Operation) -> None:
    if _revives(journal, Work):
        _place_mentions(journal, undone)
    if _revives(journal, Author):
        # The operation decided every authorship that it saw, so the others are newer. They are grouped again.
        restored = {cell.row for cell in journal.changes if cell.table == table_of(Authorship)}
        undecided = Authorship.objects.filter(author__in=journal.subjects[Author], decided=False)
        late = {id: work for id, work in undecided.values_list("id", "work") if id not in restored}
        update_rows(Authorship, ["author"], ((None, id) for id in late))
        authors_changed(set(late.values()))


def _revives(journal: Journal, model: type[Model]) -> bool:
    return any(
        (cell.table, cell.field) == (table_of(model), "merged_into") and before and not after
        for cell, (before, after) in journal.changes.items()
    )


def _place_mentions(journal: Journal, undone: Operation) -> None:
    placed = Change.objects.filter(table=table_of(Mention), field="work", row__gt=undone.last_mention).values("row")
    late = Mention.objects.filter(work__in=journal.subjects[Work], id__gt=undone.last_mention).exclude(id__in=placed)
    work_of = dict(late.order_by("id").values_list("id", "work"))
    if not work_of:
        return
    parted = PartedWorks(journal.subjects[Work], undone.last_mention)
    for ids in chunks(work_of, BATCH_SIZE):
        for group in plan_for(load_mentions(ids), parted).groups:
            for link in group.links:
                if group.works and work_of[link.mention] not in group.works:
                    mention = Mention.objects.filter(id=link.mention)
                    journal.update(mention, work=group.works[0], score=link.score, reason=link.reason)


class PartedWorks:
    """A catalogue of a few works, as their earlier mentions describe them. Implements `linking.plan.Catalogue`."""

    def __init__(self, works: Collection[int], last_mention: int) -> None:
        earlier = Mention.objects.filter(id__lte=last_mention, removed=False).order_by("origin", "id")
        heard = {
            work: list(earlier.filter(work=work).values_list("id", flat=True)[:REFERENCES_HEARD]) for work in works
        }
        self.known = {work: select_variants(load_mentions(ids)) for work, ids in heard.items() if ids}

    def candidates(self, queries: Sequence[Sequence[str]], limit: int) -> list[list[int]]:
        terms = {work: {term for variant in known for term in variant.terms} for work, known in self.known.items()}
        return [sorted(terms, key=lambda work: (-len(terms[work].intersection(query)), work)) for query in queries]

    def variants(self, works: Collection[int]) -> dict[int, list[plan.Mention]]:
        return {work: self.known[work] for work in works}

    def kept_apart(self, works: Collection[int]) -> list[tuple[int, int]]:
        return list(combinations(works, 2))
