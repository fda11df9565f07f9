"""Grouping the spellings and abbreviations of journals."""

from collections.abc import Collection, Sequence

from extraction.record import Record
from linking.venues import group_venues, venue_key
from portal.bulk import rows_where, update_rows
from portal.catalogue.identities import assign_owners, heirs
from portal.catalogue.models import Venue, VenueName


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
    spellings = list(VenueName.objects.order_by("id"))
    _group(spellings, fixed=[number for number, spelling in enumerate(spellings) if spelling.decided])
    update_rows(VenueName, ["block", "venue"], ((_block(s.name), s.venue_id, s.id) for s in spellings))


def _block(name: str) -> str:
    return venue_key(name)[:100]


def _group(spellings: Sequence[VenueName], fixed: Collection[int]) -> None:
    def fullest(numbers: Sequence[int]) -> str:
        return max((spellings[number].name for number in numbers), key=len)

    def create(groups: Sequence[Sequence[int]]) -> list[int]:
        return [venue.id for venue in Venue.objects.bulk_create(Venue(name=fullest(group)) for group in groups)]

    previous = {number: spelling.venue_id for number, spelling in enumerate(spellings)}
    labels = dict(enumerate(group_venues([spelling.name for spelling in spellings])))
    venues = assign_owners(labels, previous, fixed, create)
    update_rows(Venue, ["merged_into"], ((heir, venue) for venue, heir in heirs(previous, venues).items()))
    members: dict[int, list[int]] = {}
    for number, spelling in enumerate(spellings):
        spelling.venue_id = venues[number]
        members.setdefault(venues[number], []).append(number)
    decided = {spelling.venue_id for spelling in spellings if spelling.decided}
    renamable = members.keys() & set(previous.values()) - decided
    update_rows(Venue, ["name"], ((fullest(members[venue]), venue) for venue in renamable))
