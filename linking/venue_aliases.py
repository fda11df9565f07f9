"""Names of one venue that are not spelt alike, such as an acronym or a translation, and the evidence that joins them.

Initials alone are no evidence: "JACS" fits the journals of the American Chemical and Ceramic Societies alike.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations, product

from extraction.record import Record, year_of
from linking.plan import Mention
from linking.venues import acronyms, as_acronym, initials, venue_kind

_ISSN = re.compile(r"\d{4}-\d{3}[\dX]")


def stands_for(short: str, full: str) -> bool:
    return as_acronym(short) in initials(full)


def counterpart_keys(name: str) -> set[str]:
    """The `venue_key`s under which to look for an acronym's full names, or for a full name's acronym."""
    if letters := as_acronym(name):
        sounds = ("pf" if letter == "p" else letter for letter in letters)  # the key of "Physical" begins with "f"
        return set(map("".join, product(*sounds)))
    return {acronym[:3] for acronym in acronyms(name)}


def cited_under_both(mentions: Sequence[Mention]) -> Iterator[tuple[str, str]]:
    """The acronyms, each with its full name, that the mentions of one work give for its venue."""
    names = {name for mention in mentions if (name := mention.record.get("container-title"))}
    return (pair for pair in permutations(sorted(names), 2) if stands_for(*pair))


def journal_issns(mentions: Sequence[Mention]) -> Iterator[tuple[str, str]]:
    """The ISSN and name of the journal in catalogue records. A book series gives one ISSN to many venues."""
    for mention in mentions:
        record = mention.record
        if mention.origin == "record" and record.get("type") == "article-journal" and "ISBN" not in record:
            issn, name = _ISSN.search(record.get("ISSN", "")), record.get("container-title")
            if issn and name and venue_kind(name) != "conference":
                yield issn[0], name


def volumes_agree(ours: Iterable[Record], theirs: Iterable[Record]) -> bool:
    """Whether two runs of articles are numbered alike: in most years that both have, they share a volume."""
    a, b = _volumes(ours), _volumes(theirs)
    years = a.keys() & b.keys()
    return 2 * sum(not a[year].isdisjoint(b[year]) for year in years) > len(years)


def _volumes(records: Iterable[Record]) -> dict[int, set[str]]:
    volumes = defaultdict(set)
    for record in records:
        year, volume = year_of(record), record.get("volume", "")
        if year and volume.isdecimal() and len(volume) < 4 and volume != "1":  # anything has a first volume
            volumes[year].add(volume)
    return volumes
