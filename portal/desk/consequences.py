"""Refreshing whatever derives from the facts and decisions that an operation has changed."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.db.models import Model
from django.db.models.fields.json import KT

from portal.bulk import rows_where
from portal.catalogue import models
from portal.catalogue.authors import authors_changed
from portal.catalogue.models import Author, Authorship, Mention, Upload, Venue, VenueName, Work
from portal.catalogue.refresh import refresh_sources, refresh_works
from portal.desk.cells import Cell, model_of

AUTHORSHIP_FIELDS = ["id", "work", "position", "block", "author", "decided"]


def follow_changes(subjects: Mapping[type[Model], set[int]], cells: Iterable[Cell]) -> list[tuple[Any, ...]]:
    """Returns the authorships that went with names which the works no longer have."""
    changed: dict[tuple[type[Model], str], set[int]] = defaultdict(set)
    for table, row, field in cells:
        changed[model_of(table), field].add(row)

    shelved = changed[models.Collection, "standing"] | changed[models.Collection, "access"]
    sources = _column(Upload, "source", "id", changed[Upload, "removed"])
    sources |= _column(Upload, "source", "collection", shelved)
    removed = changed[Mention, "removed"]
    works = subjects[Work] | _column(Mention, "work", "id", removed) | _column(Mention, "work", "cited_in", removed)
    works |= _works_in(subjects[Venue], changed[VenueName, "venue"])

    described = works | _column(Mention, "work", "source", sources)
    authorships = list(rows_where(Authorship.objects.values_list(*AUTHORSHIP_FIELDS), "work", described))
    if sources:
        refresh_sources(sources)
    refresh_works(works)
    if subjects[Author]:
        authors_changed(_column(Authorship, "work", "author", subjects[Author]))
    kept = _column(Authorship, "id", "work", described)
    return [row for row in authorships if row[0] not in kept]


def _column(model: type[Model], column: str, field: str, values: Collection[int]) -> set[int]:
    return set(rows_where(model._default_manager.values_list(column, flat=True), field, values)) - {None}


def _works_in(venues: Collection[int], spellings: Collection[int]) -> set[int]:
    """The works of these venues that use one of these spellings."""
    names = set(rows_where(VenueName.objects.values_list("name", flat=True), "id", spellings))
    if not names:
        return set()
    works = Work.objects.filter(venue__in=venues).values_list("id", KT("record__container-title"))
    return {id for id, name in works if str(name)[: VenueName.LENGTH] in names}
