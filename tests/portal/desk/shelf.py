"""A small library to correct, and what must hold of it."""

from portal.catalogue.catching_up import catch_up
from portal.catalogue.inclusion import include_waiting
from portal.catalogue.models import Authorship, Citation, Collection, Mention, Separation, Standing, Upload, Work
from portal.desk.models import Relation
from portal.operations.consistency import find_problems
from tests.support.catalogue import add_paper, invented, work_of

A, B, C, D, E, F = map(invented, range(6))
B["author"][0] = D["author"][0]  # so that B's citation of D is a self-citation


def fill():
    """A cites C, D and E; B cites A, C and D; F, in another collection, cites C and B."""
    uploads = [
        add_paper(A, cites=[C, D, E], link=False, text="The first page of A."),
        add_paper(B, cites=[A, C, D], link=False),
        add_paper(F, cites=[C, B], link=False, collection="Gifts"),
    ]
    include_waiting()
    catch_up()
    return uploads


def id_of(record):
    return work_of(record).id


def count_of(record):
    return work_of(record).citation_count


def header(record):
    return Mention.objects.describing().get(record__title=record["title"])


def reference(citing, cited):
    return header(citing).references.get(record__title=cited["title"], removed=False)


def assert_sound():
    catch_up()
    assert list(find_problems()) == []
    assert not Work.objects.filter(merged_into__merged_into__isnull=False)
    assert not Authorship.objects.filter(author__merged_into__isnull=False, decided=True)
    assert all(row.work_id != row.other_id for row in Separation.objects.all())


def state():
    """All that an undo must restore."""
    catch_up()
    shown = Work.objects.filter(standing__gt=Standing.WITHDRAWN)
    tables = {
        "works": shown.values("id", "record", "corrections", "standing", "held", "venue", "venue__name"),
        "counts": shown.values_list("id", "citation_count", "independent_count"),
        "mentions": Mention.objects.filter(removed=False).values_list("id", "work", "decided", "score", "reason"),
        "authors": Authorship.objects.filter(work__in=shown).values_list("work", "position", "author", "decided"),
        "separations": Separation.objects.values(),
        "relations": Relation.objects.values(),
        "collections": Collection.objects.values(),
        "uploads": Upload.objects.values_list("id", "removed", "source__standing", "source__access"),
    }
    edges = set(Citation.objects.values_list("citing", "cited", "year", "self_citation"))
    return {name: list(rows.order_by("id")) for name, rows in tables.items()} | {"edges": edges}
