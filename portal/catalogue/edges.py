"""Citations, derived from references; and counts, derived from citations."""

from collections.abc import Collection, Iterable

from django.db.models import Exists, F, Func, IntegerField, OuterRef, QuerySet, Subquery

from portal.bulk import chunks, insert_rows, rows_where
from portal.catalogue.followers import Topic, announce
from portal.catalogue.models import Authorship, Citation, Mention, Work

Edge = tuple[int, int, int | None, bool]
FIELDS = ["citing", "cited", "year", "self_citation"]
SIDES = ("citing", "cited")


def sync_edges(works: Collection[int], sides: Collection[str] = SIDES) -> None:
    """Make the citations from and to these works match the public references, and recount what changed."""
    wanted = wanted_edges(works, sides)
    rows = Citation.objects.values_list(*FIELDS, "id")
    stored = {row[:-1]: row[-1] for side in sides for row in rows_where(rows, side, works)}
    for chunk in chunks(stored[edge] for edge in stored.keys() - wanted):
        Citation.objects.filter(id__among=chunk).delete()
    _insert(wanted - stored.keys())
    recount({edge[1] for edge in wanted ^ stored.keys()})


def add_edges(references: Collection[int]) -> None:
    """Add the citations that newly linked references make, without reading all others of the same works."""
    stored = Citation.objects.filter(citing=OuterRef("cited_in__work"), cited=OuterRef("work"))
    new = set(rows_where(_edges().exclude(Exists(stored)), "id", references))
    _insert(new)
    recount({edge[1] for edge in new})


def sync_self_citations(works: Collection[int]) -> None:
    """Follow a change of who wrote these works."""
    wrong = Citation.objects.exclude(self_citation=_share_author("citing", "cited")).values_list("id", "cited")
    flipped = dict(row for side in SIDES for row in rows_where(wrong, side, works))
    for chunk in chunks(flipped):
        Citation.objects.filter(id__among=chunk).update(self_citation=~F("self_citation"))
    recount(set(flipped.values()))


def wanted_edges(works: Collection[int], sides: Collection[str] = SIDES) -> set[Edge]:
    edges = set(rows_where(_edges(), "work", works)) if "cited" in sides else set()
    if "citing" in sides:
        edges.update(rows_where(_edges(), "cited_in", Mention.objects.filter(cited_in=None).ids_in(works)))
    return edges


def _edges() -> QuerySet[Mention, Edge]:
    """The edge that each public reference makes."""
    linked = Mention.objects.public().filter(work__isnull=False, cited_in__work__isnull=False)
    return linked.exclude(work=F("cited_in__work")).values_list(
        "cited_in__work", "work", "cited_in__work__year", _share_author("cited_in__work", "work")
    )


def _share_author(citing: str, cited: str) -> Exists:
    signed = Authorship.objects.filter(work=OuterRef(citing), author__authorships__work=OuterRef(cited))
    return Exists(signed)


def _insert(edges: Iterable[Edge]) -> None:
    insert_rows(Citation, FIELDS, sorted(edges, key=lambda edge: edge[:2]))


def received_counts() -> dict[str, Subquery]:
    """Expressions for the counts of a work, from its edges."""

    def count(citations: QuerySet[Citation]) -> Subquery:
        return Subquery(citations.values(count=Func("cited", function="COUNT", output_field=IntegerField())))

    received = Citation.objects.filter(cited=OuterRef("id"))
    return {"citation_count": count(received), "independent_count": count(received.filter(self_citation=False))}


def recount(works: Collection[int]) -> None:
    for chunk in chunks(works):
        Work.objects.filter(id__among=chunk).update(**received_counts())
    announce(Topic.LINKS, works)
