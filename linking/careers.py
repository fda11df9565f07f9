"""A career is a set of papers signed with one name. A small model says whether two are one person's."""

import re
from collections import Counter
from functools import cache
from math import log, sqrt
from pathlib import Path

import orjson

from extraction.record import Record, year_of
from extraction.scripts import word_keys
from linking.person_names import compatible, namesakes, person_name
from linking.rarity import FAMILY_NAMES, WORDS
from linking.venues import telling_words

WEIGHTS_FILE = Path(__file__).with_name("careers.json")
MOST_COAUTHORS = 30
STEM = 7  # letters of a word that stand for its topic


class Traits:
    """A bag of weighted traits, each counted by the square root of the papers that have it."""

    def __init__(self, weights: dict[str, float]) -> None:
        self.squares = Counter({trait: weight * weight for trait, weight in weights.items()})
        self.total = sum(self.squares.values())

    def add(self, other: "Traits") -> None:
        self.squares.update(other.squares)
        self.total += other.total

    def overlap(self, other: "Traits") -> tuple[float, float]:
        """The cosine of the two bags, and the weight that they share."""
        ours, theirs = self.squares, other.squares
        product = sum([sqrt(ours[trait] * theirs[trait]) for trait in ours.keys() & theirs.keys()])
        return (product / sqrt(self.total * other.total), product) if product else (0.0, 0.0)


class Career:
    def __init__(self, index: int, record: Record, position: int) -> None:
        name = record["author"][position]
        self.members = [index]
        self.papers = {id(record)}
        self.names = {person_name(name)}
        self.namesakes = namesakes(person_name(name))
        self.orcid = re.sub(r"[^\dX]", "", name.get("ORCID", "").upper())
        self.coauthor_names = [
            person_name(other) for i, other in enumerate(record["author"][:MOST_COAUTHORS]) if i != position
        ]
        self.coauthors = Traits(
            {f"{n.family} {n.given[0].start[0]}": FAMILY_NAMES[n.family] for n in self.coauthor_names if n.given}
        )
        self.topics = Traits(
            {word[:STEM]: WORDS[word] for word in word_keys(record.get("title", "")[:300]) if WORDS[word] > 0.3}
        )
        self.venues = Traits({word[:4]: 1.0 for word in telling_words(record.get("container-title", "")[:300])})
        self.years = [year] * 2 if (year := year_of(record)) else []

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
        self.coauthors.add(other.coauthors)
        self.topics.add(other.topics)
        self.venues.add(other.venues)
        years = self.years + other.years
        self.years = [min(years), max(years)] if years else []


def career_features(a: Career, b: Career) -> list[float]:
    small, large = sorted((len(a.members), len(b.members)))
    topics, shared_topics = a.topics.overlap(b.topics)
    coauthors, shared_coauthors = a.coauthors.overlap(b.coauthors)
    gap = max(0, a.years[0] - b.years[1], b.years[0] - a.years[1]) if a.years and b.years else 0
    return [
        1.0,
        topics,
        sqrt(shared_topics / sqrt(small * large)),
        sqrt(coauthors),
        min(1.0, shared_coauthors),
        a.venues.overlap(b.venues)[0],
        log(1 + gap),
        log(small),
        log(large),
    ]


@cache
def _weights() -> list[float]:
    return orjson.loads(WEIGHTS_FILE.read_bytes())


def evidence(a: Career, b: Career) -> float:
    """The log of how much likelier the papers are if one person wrote them than if two of one field did."""
    return sum(weight * value for weight, value in zip(_weights(), career_features(a, b), strict=True))
