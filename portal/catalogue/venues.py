"""Grouping the spellings and abbreviations of journals."""

from collections.abc import Collection, Sequence

from extraction.record import Record
from linking.venues import group_venues, venue_key
from portal.bulk import rows_where, update_rows
from portal.catalogue.display_names import fullest_spelling, name_venues
from portal.catalogue.identities import assign_owners, heirs
from portal.catalogue.models import Venue, VenueName

ISSN_BLOCK = "-"  # of names such as "ISSN 0004-7163", which no spelling is compared with


def venue_name(record: Record) -> str:
    return record.get("container-title", "")[: VenueName.LENGTH]


def venues_named(names: Collection[str]) -> dict[str, int]:
    """The venue of each name. A new spelling joins a venue that it fits, or founds one."""
    venues = dict(rows_where(VenueName.objects.values_list("name", "venue"), "name", names))
    new = [VenueName(name=name, block=_block(name)) for name in sorted(set(names) - venues.keys()) if name]
    known = list(rows_where(VenueName.objects.all(), "block", {spelling.block for spelling in new}))
    if new:
        _group([*known, *new], fixed=range(len(known)))
    return venues | {spelling.name: spelling.venue_id for spelling in VenueName.objects.bulk_create(new)}


def regroup_venues() -> None:
    """Group all spellings afresh, but for librarians' decisions. Refresh every work afterwards."""
    name_venues(list(Venue.objects.values_list("id", flat=True)))
    VenueName.objects.filter(block=ISSN_BLOCK, decided=False).delete()  # the refresh finds them again
    spellings = list(VenueName.objects.exclude(block=ISSN_BLOCK).order_by("id"))
    _group(spellings, fixed=[number for number, spelling in enumerate(spellings) if spelling.decided])
    update_rows(VenueName, ["block", "venue"], ((_block(s.name), s.venue_id, s.id) for s in spellings))


def _block(name: str) -> str:
    return venue_key(name)[:100]


def _group(spellings: Sequence[VenueName], fixed: Collection[int]) -> None:
    def create(groups: Sequence[Sequence[int]]) -> list[int]:
        names = (fullest_spelling(spellings[number].name for number in group) for group in groups)
        return [venue.id for venue in Venue.objects.bulk_create(Venue(name=name) for name in names)]

    previous = {number: spelling.venue_id for number, spelling in enumerate(spellings)}
    labels = dict(enumerate(group_venues([spelling.name for spelling in spellings])))
    venues = assign_owners(labels, previous, fixed, create)
    update_rows(Venue, ["merged_into"], ((heir, venue) for venue, heir in heirs(previous, venues).items()))
    for number, spelling in enumerate(spellings):
        spelling.venue_id = venues[number]
