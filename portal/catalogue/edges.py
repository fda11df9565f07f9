"""Citations, derived from references; and counts, derived from citations."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Func, IntegerField, OuterRef, QuerySet, Subquery

from portal.bulk import chunks, insert_rows, rows_where
from portal.catalogue.followers import Topic, announce
from portal.catalogue.models import Authorship, Citation, Mention, Work

Edge = tuple[int, int, int | None, bool]
FIELDS = ["citing", "cited", "year", "self_citation"]


def sync_edges(works: Collection[int]) -> None:
    """Make the citations from and to these works match the public references, and recount what changed."""
    wanted = wanted_edges(works)
    rows = Citation.objects.values_list("id", *FIELDS)
    stored = {tuple(row[1:]): row[0] for side in ("citing", "cited") for row in rows_where(rows, side, works)}
    for chunk in chunks(stored[edge] for edge in stored.keys() - wanted):
        Citation.objects.filter(id__in=chunk).delete()
    insert_rows(Citation, FIELDS, sorted(wanted - stored.keys(), key=lambda edge: edge[:2]))
    recount({edge[1] for edge in wanted ^ stored.keys()})


def wanted_edges(works: Collection[int]) -> set[Edge]:
    references = Mention.objects.public().values_list("cited_in__work", "work", "cited_in__work__year")
    links = {
        (citing, cited, year)
        for side in ("cited_in__work", "work")
        for citing, cited, year in rows_where(references, side, works)
        if citing and cited and citing != cited
    }
    people = defaultdict(set)
    authorships = Authorship.objects.values_list("work", "author")
    for work, author in rows_where(authorships, "work", {work for link in links for work in link[:2]}):
        if author:
            people[work].add(author)
    return {(citing, cited, year, not people[citing].isdisjoint(people[cited])) for citing, cited, year in links}


def received_counts() -> dict[str, Subquery]:
    """Expressions for the counts of a work, from its edges."""

    def count(citations: QuerySet[Citation]) -> Subquery:
        return Subquery(citations.values(count=Func("cited", function="COUNT", output_field=IntegerField())))

    received = Citation.objects.filter(cited=OuterRef("id"))
    return {"citation_count": count(received), "independent_count": count(received.filter(self_citation=False))}


def recount(works: Collection[int]) -> None:
    for chunk in chunks(works):
        Work.objects.filter(id__in=chunk).update(**received_counts())
    announce(Topic.LINKS, works)
