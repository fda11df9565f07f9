"""What a change to works' descriptions means for their authors and venues."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from django.db.models import Exists, OuterRef

from extraction.record import Record, name_text
from linking.plan import Mention
from portal.bulk import rows_where
from portal.catalogue.display_names import fullest_spelling, name_authors, name_venues
from portal.catalogue.models import Authorship, Standing, Venue, VenueName, Work
from portal.catalogue.venue_aliases import join_aliases
from portal.catalogue.venues import venue_name


class Printed(NamedTuple):
    """The part of a work's row on which names depend."""

    standing: int
    record: Record
    venue: int | None


@contextmanager
def names_following(works: Mapping[int, Printed], mentions: Collection[Sequence[Mention]]) -> Iterator[None]:
    """Wrap the writing of these new descriptions and their authorships. `mentions` has those of each work."""
    stored = Work.objects.values_list("id", *Printed._fields)
    before = {id: Printed(*row) for id, *row in rows_where(stored, "id", works)}
    resigned = [id for id in works if _byline(before[id]) != _byline(works[id])]
    signed = Authorship.objects.exclude(author=None).values_list("author", flat=True)
    authors = set(rows_where(signed, "work", resigned))
    moved = [id for id in works if _imprint(before[id]) != _imprint(works[id])]
    venues = _outgrown([works[id] for id in moved])
    yield
    name_authors(authors, {name_text(name) for id in resigned for name in before[id].record.get("author", [])})
    venues |= _unattested([before[id] for id in moved])
    name_venues(venues | join_aliases({venue_name(work.record) for work in works.values()} - {""}, mentions))


def _byline(work: Printed) -> tuple[object, ...]:
    return work.standing, work.record.get("author")


def _imprint(work: Printed) -> tuple[object, ...]:
    return work.standing, work.venue, venue_name(work.record)


def _spellings(works: Iterable[Printed]) -> dict[int | None, set[str]]:
    spellings = defaultdict(set)
    for work in works:
        spellings[work.venue].add(venue_name(work.record))
    return spellings


def _outgrown(arriving: Sequence[Printed]) -> set[int]:
    """The venues to which these works are about to bring a fuller spelling, or the first public one."""
    spellings, public = _spellings(arriving), _spellings(w for w in arriving if w.standing == Standing.PUBLIC)
    venues = Venue.objects.values_list(
        "id",
        "name",
        Exists(Work.objects.public().filter(venue=OuterRef("id"))),
        Exists(VenueName.objects.filter(venue=OuterRef("id"), decided=True)),
    )
    outgrown = set()
    for venue, name, was_public, decided in rows_where(venues, "id", spellings.keys() - {None}):
        rivals = public[venue] if was_public or public[venue] else spellings[venue]
        fuller = not decided and fullest_spelling({name, *rivals}) != name
        if fuller or (public[venue] and not was_public and name not in public[venue]):
            outgrown.add(venue)
    return outgrown


def _unattested(departed: Sequence[Printed]) -> set[int]:
    """The venues that were named after one of these descriptions, and that no public work spells so any more."""
    spellings = _spellings(departed)
    return {
        venue
        for venue, name in rows_where(Venue.objects.values_list("id", "name"), "id", spellings.keys() - {None})
        if name in spellings[venue]
        and not Work.objects.public().filter(venue=venue, **{"record__container-title": name}).exists()
    }
