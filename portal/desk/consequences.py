"""Refreshing whatever derives from the facts and decisions that an operation has changed."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from django.db.models import Model
from django.db.models.fields.json import KT

from portal.bulk import insert_rows, rows_where
from portal.catalogue import models
from portal.catalogue.authors import authors_changed
from portal.catalogue.followers import Topic, announce
from portal.catalogue.models import Author, Authorship, Mention, Notice, Source, Upload, Venue, VenueName, Work
from portal.catalogue.refresh import place_sources, refresh_works
from portal.desk.cells import Cell, model_of
from portal.desk.models import Backlog, Operation
from portal.desk.redirects import Redirects

AUTHORSHIP_FIELDS = ["id", "work", "position", "block", "author", "decided"]
MOST_WAITED_FOR = 200  # works that a change to collections or uploads refreshes itself; more are left as a backlog


def follow_changes(operation: Operation, subjects: Mapping[type[Model], set[int]], cells: Iterable[Cell]) -> None:
    changed: dict[tuple[type[Model], str], set[int]] = defaultdict(set)
    for table, row, field in cells:
        changed[model_of(table), field].add(row)

    removed = changed[Mention, "removed"]
    works = subjects[Work] | _column(Mention, "work", "id", removed) | _column(Mention, "work", "cited_in", removed)
    works |= _works_in(subjects[Venue], changed[VenueName, "venue"])

    collections = changed[models.Collection, "standing"] | changed[models.Collection, "access"]
    sources = _column(Upload, "source", "id", changed[Upload, "removed"])
    sources |= _column(Upload, "source", "collection", collections)
    if sources:
        shelved = _place(sources)
        Notice.objects.create(follower=Backlog.FOLLOWER, item=operation.id)
        if len(shelved) > MOST_WAITED_FOR:
            insert_rows(Backlog, ["operation", "work"], ((operation.id, work) for work in sorted(shelved)))
        else:
            works |= shelved

    refresh_for(operation, works)
    signed = _column(Authorship, "work", "author", subjects[Author])
    if changed[Authorship, "author"]:
        authors_changed(signed)
    else:  # a new name changes no citation
        announce(Topic.LINKS, signed)


def refresh_for(operation: Operation, works: set[int]) -> None:
    """Refresh works, and keep with the operation the authorships of the names that they lose by it."""
    if operation.reverses:
        _restore_authorships(operation.reverses, works)
    authorships = list(rows_where(Authorship.objects.values_list(*AUTHORSHIP_FIELDS), "work", works))
    refresh_works(works)
    kept = _column(Authorship, "id", "work", works)
    if lost := [row for row in authorships if row[0] not in kept]:
        operation.lost_authorships += lost
        operation.save(update_fields=["lost_authorships"])


def _restore_authorships(undone: Operation, works: set[int]) -> None:
    """A name that comes back to a work is the same person as before. The refresh drops those that do not."""
    redirects, present = Redirects(), _column(Authorship, "id", "work", works)
    lost = {row[0]: dict(zip(AUTHORSHIP_FIELDS, row, strict=True)) for row in undone.lost_authorships}
    wanted = (row for id, row in lost.items() if row["work"] in works and id not in present)
    rows = (row | {"author": row["author"] and redirects.follow(Author, row["author"])} for row in wanted)
    insert_rows(Authorship, AUTHORSHIP_FIELDS, (list(row.values()) for row in rows))


def _place(sources: set[int]) -> set[int]:
    """Open or close the files, and return the works that this affects: cited ones only where a standing changes."""
    standings = Source.objects.values_list("id", "standing")
    before = set(rows_where(standings, "id", sources))
    place_sources(sources)
    moved = {source for source, _ in before.difference(rows_where(standings, "id", sources))}
    held = Mention.objects.filter(cited_in=None, work__isnull=False).values_list("work", flat=True)
    return _column(Mention, "work", "source", moved).union(rows_where(held, "source", sources - moved))


def _column(model: type[Model], column: str, field: str, values: Collection[int]) -> set[int]:
    return set(rows_where(model._default_manager.values_list(column, flat=True), field, values)) - {None}


def _works_in(venues: Collection[int], spellings: Collection[int]) -> set[int]:
    """The works of these venues that use one of these spellings."""
    names = set(rows_where(VenueName.objects.values_list("name", flat=True), "id", spellings))
    if not names:
        return set()
    works = Work.objects.filter(venue__in=venues).values_list("id", KT("record__container-title"))
    return {id for id, name in works if str(name)[: VenueName.LENGTH] in names}
