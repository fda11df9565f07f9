"""A career is a set of papers signed with one name. `Field.evidence` says whether two are one person's.

Each person is taken to draw co-authors, title words and the like from urns of their own, in which whatever has been
drawn becomes likelier (a Dirichlet process). A trait that two careers share speaks for one person, the more so the
rarer it is; two long careers that share little speak for two.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import inf, lgamma, log
from typing import NamedTuple

from extraction.record import Record, year_of
from extraction.scripts import name_key, word_keys
from linking.person_names import AUTHORS, PersonName, compatible, namesakes, person_name, with_initial
from linking.rarity import WORDS
from linking.venues import telling_words

MOST_COAUTHORS = 30
STEM = 7  # letters of a word that stand for its topic
TELLING_NAME = 15.0  # a co-author with fewer namesakes than this is as good as one person
ACQUAINTANCE = 30  # as if each co-author had this many more namesakes: colleagues share co-authors too
RAREST_WORD = 1e-4  # the share of titles that have a word of rarity 1
TITLE_WORDS = 8
VENUE_SHARE = 0.01
AFFILIATION_SHARE = 0.003
SILENCE = 1.0  # the evidence against one person for each unit of the log of the years between two careers


class Urn(NamedTuple):
    variety: float  # after this many draws, half of a person's next ones repeat an earlier one
    weight: float  # below 1, as the traits of one paper are not independent
    custom: float  # after this many draws under one name, what is common there counts as much as what is anywhere
    least: float = -inf  # the lowest evidence that it gives


URNS = [
    Urn(variety=20, weight=0.6, custom=1e9),  # co-authors
    Urn(variety=200, weight=1.0, custom=2000),  # words of titles and keywords
    Urn(variety=5, weight=0.5, custom=20),  # venues
    Urn(variety=10, weight=0.9, custom=1000, least=0),  # affiliations, which are spelt too freely to speak against
]

Traits = dict[str, float]  # each with its share of all draws, anywhere


class Career:
    def __init__(self, index: int, record: Record, position: int) -> None:
        name = record["author"][position]
        form = person_name(name)
        self.members = [index]
        self.papers = {id(record)}
        self.names = {form}
        self.namesakes = namesakes(form)
        self.orcid = re.sub(r"[^\dX]", "", name["ORCID"].upper()) if "ORCID" in name else ""
        self.years = [year] * 2 if (year := year_of(record)) else []
        self.coauthors = [
            person_name(other) for i, other in enumerate(record["author"][:MOST_COAUTHORS]) if i != position
        ]
        self.first_traits = [
            dict(map(_coauthor, self.coauthors)),
            _topics(" ".join([record.get("title", ""), *record.get("keywords", [])])[:400]),
            _venue(record.get("container-title", "")[:300]),
            {name_key(place[:300]): AFFILIATION_SHARE for place in record.get("affiliations", [])[:MOST_COAUTHORS]},
        ]
        self.draws = [dict.fromkeys(traits, 1) for traits in self.first_traits]
        self.totals = [len(traits) for traits in self.first_traits]

    def may_be(self, other: "Career") -> bool:
        if self.orcid and other.orcid:
            return self.orcid == other.orcid
        return self.papers.isdisjoint(other.papers) and all(compatible(a, b) for a in self.names for b in other.names)

    def absorb(self, other: "Career") -> None:
        self.members += other.members
        self.papers |= other.papers
        self.names |= other.names
        self.namesakes = min(self.namesakes, other.namesakes)
        self.orcid = self.orcid or other.orcid
        years = self.years + other.years
        self.years = [min(years), max(years)] if years else []
        self.totals = [ours + theirs for ours, theirs in zip(self.totals, other.totals, strict=True)]
        for ours, theirs in zip(self.draws, other.draws, strict=True):
            for trait, count in theirs.items():
                ours[trait] = ours.get(trait, 0) + count

    def telling_coauthors(self) -> list[str]:
        """Those of the first paper whose names are rare."""
        return [_coauthor(name)[0] for name in self.coauthors if name.given and namesakes(name) < TELLING_NAME]


@lru_cache(maxsize=1 << 16)
def _coauthor(name: PersonName) -> tuple[str, float]:
    """A rare family name needs only an initial, so that "K. Vorontsov" meets "Konstantin Vorontsov"."""
    if namesakes(short := with_initial(name)) < TELLING_NAME:
        name = short
    spelt_out = [part.key for part in name.given[:2] if part.full]
    given = "".join(spelt_out if name.given and name.given[0].full else (part.key for part in name.given))
    return f"{name.family} {given}", (namesakes(name) + ACQUAINTANCE) / AUTHORS


@lru_cache(maxsize=1 << 14)
def _topics(text: str) -> Traits:
    return {word[:STEM]: RAREST_WORD**rarity / TITLE_WORDS for word in word_keys(text) if (rarity := WORDS[word]) > 0.3}


@lru_cache(maxsize=1 << 14)
def _venue(name: str) -> Traits:
    return {" ".join(word[:3] for word in words): VENUE_SHARE} if (words := telling_words(name)) else {}


class Field:
    """The papers under one name. What many of them have, such as "neural" in some years, tells little."""

    def __init__(self, papers: Sequence[Career]) -> None:
        self.expected: list[Traits] = []
        for number, urn in enumerate(URNS):
            counts = Counter(trait for paper in papers for trait in paper.first_traits[number])
            shares = {trait: share for paper in papers for trait, share in paper.first_traits[number].items()}
            scale = urn.variety / (counts.total() + urn.custom)
            self.expected.append({t: scale * (n - 1 + urn.custom * shares[t]) for t, n in counts.items() if n > 1})

    def evidence(self, a: Career, b: Career) -> float:
        """The log of how much likelier the papers are if one person wrote them than if two did."""
        gap = max(0, a.years[0] - b.years[1], b.years[0] - a.years[1]) if a.years and b.years else 0
        total = -SILENCE * log(1 + gap)
        for urn, expected, ours, theirs, m, n in zip(
            URNS, self.expected, a.draws, b.draws, a.totals, b.totals, strict=True
        ):
            if m and n:
                shared = sum([_together(expected[t], ours[t], theirs[t]) for t in ours.keys() & theirs.keys()])
                total += max(urn.least, urn.weight * (shared - _together(urn.variety, m, n)))
        return total


def _together(prior: float, m: int, n: int) -> float:
    return lgamma(prior + m + n) - lgamma(prior + m) - lgamma(prior + n) + lgamma(prior)
