"""Joining venues whose names are not spelt alike, when the library's works show them to be one."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache

from django.db.models import Q

from extraction.record import Record
from linking.plan import Mention
from linking.venue_aliases import cited_under_both, counterpart_keys, journal_issns, volumes_agree
from linking.venues import as_acronym, initials, states_acronym
from portal.bulk import rows_where
from portal.catalogue.followers import Topic, announce
from portal.catalogue.models import Standing, Venue, VenueName, Work
from portal.catalogue.venues import ISSN_BLOCK, venue_name, venues_named

WORKS_COMPARED = 100  # the latest of each venue


def join_aliases(names: Collection[str], works: Collection[Sequence[Mention]]) -> set[int]:
    """Weigh the evidence of works, given by their venues' names and their mentions. Returns the venues that grew."""
    cited = {_stored(pair) for mentions in works if len(mentions) > 1 for pair in cited_under_both(mentions)}
    issns = sorted({_stored(pair) for mentions in works for pair in journal_issns(mentions)})
    venues_named({name for pair in cited for name in pair} | {name for _, name in issns})
    grown = {_merge(*pair) for pair in _by_issn(issns)}
    grown |= {_merge(*pair) for pair in _by_acronym(names, cited)}
    return {venue for venue in grown if venue}


def _stored(pair: tuple[str, str]) -> tuple[str, str]:
    return pair[0][: VenueName.LENGTH], pair[1][: VenueName.LENGTH]


def _venues(names: Iterable[str]) -> dict[str, int]:
    return dict(rows_where(VenueName.objects.values_list("name", "venue"), "name", names))


def _by_issn(issns: Sequence[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """An ISSN is kept as one more name of its venue, where a librarian can see it and split it off."""
    pairs = [(f"ISSN {issn}", name) for issn, name in issns]
    venues = _venues({name for pair in pairs for name in pair})
    new = {issn: venues[name] for issn, name in pairs if issn not in venues}
    VenueName.objects.bulk_create(VenueName(name=issn, block=ISSN_BLOCK, venue_id=venue) for issn, venue in new.items())
    venues |= new
    for issn, name in pairs:
        # Two venues that each have an ISSN stay two, so that one wrong record cannot join them.
        if venues[issn] != venues[name] and not VenueName.objects.filter(block=ISSN_BLOCK, venue__names__name=name):
            yield issn, name


def _by_acronym(names: Collection[str], cited: Collection[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    """Each acronym that has no full name yet, with the only one that the evidence backs."""
    shorts = {name for name in (*names, *(short for short, _ in cited)) if as_acronym(name)}
    spelt_out = {letters for name in names for letters in initials(name)}
    shorts |= {name for name in _counterparts(set(names) - shorts) if as_acronym(name) in spelt_out}
    expansions = defaultdict(set)
    for full in {*_counterparts(shorts), *(full for _, full in cited)}:
        for letters in initials(full):
            expansions[letters].add(full)
    pairs = sorted((short, full) for short in shorts for full in expansions[as_acronym(short)])
    venues = _venues({name for pair in pairs for name in pair})
    spellings = VenueName.objects.exclude(block=ISSN_BLOCK).values_list("venue", "name")
    lone = {venues[short] for short, _ in pairs}
    lone -= {venue for venue, name in rows_where(spellings, "venue", lone) if not as_acronym(name)}

    articles = cache(_latest_articles)
    backed: dict[int, dict[int, tuple[str, str]]] = defaultdict(dict)
    for short, full in pairs:
        if venues[short] in lone and (
            (short, full) in cited
            or states_acronym(full)
            or volumes_agree(
                (record for record in articles(venues[short]) if as_acronym(venue_name(record))), articles(venues[full])
            )
        ):
            backed[venues[short]][venues[full]] = short, full
    return (pair for found in backed.values() if len(found) == 1 for pair in found.values())


def _counterparts(names: Iterable[str]) -> Iterator[str]:
    keys = {key for name in names for key in counterpart_keys(name)}
    return rows_where(VenueName.objects.values_list("name", flat=True), "block", keys)


def _latest_articles(venue: int) -> list[Record]:
    works = Work.objects.filter(venue=venue).exclude(standing=Standing.WITHDRAWN).order_by("-id")
    return list(works.values_list("record", flat=True)[:WORKS_COMPARED])


def _merge(*names: str) -> int | None:
    """Make the venues of two names one. The older survives, or the one on which a librarian has ruled."""
    venues = set(_venues(names).values())
    decided = set(VenueName.objects.filter(venue__in=venues, decided=True).values_list("venue", flat=True))
    if len(venues) < 2 or len(decided) > 1:
        return None
    survivor = min(decided or venues)
    (other,) = venues - {survivor}
    announce(Topic.DESCRIPTION, list(Work.objects.filter(venue=other).values_list("id", flat=True)))
    Work.objects.filter(venue=other).update(venue=survivor)
    VenueName.objects.filter(venue=other).update(venue=survivor)
    Venue.objects.filter(Q(id=other) | Q(merged_into=other)).update(merged_into=survivor)
    return survivor
