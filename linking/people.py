"""Groups authors' signatures into people, by name form, ORCID, co-authors, venue and topic.

A rare name is taken for one person. The more people a name fits, the more its papers must have in common.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from math import log10, sqrt

from extraction.record import Name, Record
from extraction.scripts import word_keys
from linking.person_names import PersonName, compatible, namesakes, person_name
from linking.rarity import WORDS
from linking.venues import venue_key

RARE = 4.0  # a name with fewer namesakes than this needs no other evidence
TELLING_COAUTHOR = 30.0  # and one co-author with fewer than this shows two papers to be one person's
LIKENESS = 0.1  # how alike two sets of papers must be, for each tenfold of namesakes above `RARE`
MOST_COAUTHORS = 30
MOST_RIVALS = 40  # the largest people of a name, with whom every other is compared


@dataclass(frozen=True, slots=True)
class Signature:
    """The author at a position (from 0) of a record's `author`."""

    record: Record
    position: int


def block_key(name: Name) -> str:
    """A key that all forms of a person's name share: the family name and the first initial."""
    family, given = person_name(name)
    return f"{family[:60]} {given[0].start[0]}" if given else family[:60]


def group_people(signatures: Sequence[Signature]) -> list[int]:
    """A label for each signature, equal for those of one person."""
    blocks = defaultdict(list)
    for i, signature in enumerate(signatures):
        blocks[block_key(signature.record["author"][signature.position])].append(i)
    labels = list(range(len(signatures)))
    for block in blocks.values():
        if len(block) > 1:
            for person in _people([_Person(i, signatures[i]) for i in block]):
                for i in person.members:
                    labels[i] = person.members[0]
    return labels


class _Person:
    def __init__(self, index: int, signature: Signature) -> None:
        record = signature.record
        name = record["author"][signature.position]
        self.record = record
        self.members = [index]
        self.papers = {id(record)}
        self.names = {person_name(name)}
        self.namesakes = (
            namesakes(person_name(name)) if "given" in name or person_name(name).given or "family" in name else 0
        )
        self.orcid = re.sub(r"[^\dX]", "", name.get("ORCID", "").upper())
        others = record["author"][:MOST_COAUTHORS]
        self.coauthors = [person_name(other) for i, other in enumerate(others) if i != signature.position]
        self.order = (record.get("title", ""), str(record.get("issued", "")), signature.position)
        self.traits: Counter[str] = Counter()
        self.norm = 0.0
        self.merged_into: _Person | None = None

    def current(self) -> "_Person":
        person = self
        while person.merged_into:
            person = person.merged_into
        return person

    def may_be(self, other: "_Person") -> bool:
        if self.orcid and other.orcid:
            return self.orcid == other.orcid
        return self.papers.isdisjoint(other.papers) and all(compatible(a, b) for a in self.names for b in other.names)

    def absorb(self, other: "_Person") -> None:
        self.members += other.members
        self.papers |= other.papers
        self.names |= other.names
        self.namesakes = min(self.namesakes, other.namesakes)
        self.orcid = self.orcid or other.orcid
        self.add_traits(other.traits)
        other.merged_into = self

    def add_traits(self, traits: Counter[str]) -> None:
        for trait, count in traits.items():
            self.norm += _weight(trait) ** 2 * count  # a trait counts by the square root of its papers
            self.traits[trait] += count

    def likeness(self, other: "_Person") -> float:
        """The cosine of the two sets of papers."""
        shared = self.traits.keys() & other.traits.keys()
        product = sum(_weight(trait) ** 2 * sqrt(self.traits[trait] * other.traits[trait]) for trait in shared)
        return product / sqrt(self.norm * other.norm) if shared else 0.0


def _weight(trait: str) -> float:
    return {"@": 1.0, "#": 0.5}.get(trait[0]) or WORDS[trait]


def _traits(person: _Person) -> Counter[str]:
    record = person.record
    traits = {word for word in word_keys(record.get("title", "")[:300]) if WORDS[word] > 0.3}
    traits |= {f"@{name.family} {name.given[0].start[0] if name.given else ''}" for name in person.coauthors}
    if "container-title" in record:
        traits.add(f"#{venue_key(record['container-title'])}")
    return Counter(traits)


def _people(signatures: list[_Person]) -> list[_Person]:
    signatures.sort(key=lambda person: (person.namesakes, person.order))
    for person in signatures:
        person.add_traits(_traits(person))
    _join_by_clues(signatures)
    people = [person for person in signatures if not person.merged_into]
    for _ in range(2):  # a person who has grown may now be recognised in another
        people = _join_by_likeness(people)
    return people


def _join_by_clues(signatures: list[_Person]) -> None:
    """Join signatures with the same ORCID, the same rare name, or a telling co-author in common."""
    holders: dict[object, list[_Person]] = defaultdict(list)
    clues = [(signature, signature.orcid) for signature in signatures if signature.orcid]
    for signature, clue in [*clues, *((s, clue) for s in signatures for clue in _clues(s))]:
        person = signature.current()
        known = (holder.current() for holder in holders[clue][:MOST_RIVALS])
        match = next((other for other in known if other is person or other.may_be(person)), None)
        if match is None:
            holders[clue].append(person)
        elif match is not person:
            larger, smaller = sorted((match, person), key=lambda person: -len(person.members))
            larger.absorb(smaller)


def _clues(signature: _Person) -> list[object]:
    keys = {(name.family, name.given[0].key): name for name in signature.coauthors if name.given}
    return [key for key, name in keys.items() if namesakes(name) < TELLING_COAUTHOR]


def _join_by_likeness(people: list[_Person]) -> list[_Person]:
    kept: list[_Person] = []
    by_name: dict[PersonName, list[_Person]] = defaultdict(list)
    for person in sorted(people, key=lambda person: (person.namesakes >= RARE, -len(person.members))):
        same_name = [other for name in sorted(person.names) for other in by_name[name][:MOST_RIVALS]]
        rivals = [other for other in dict.fromkeys(same_name + kept[:MOST_RIVALS]) if other.may_be(person)]
        likeness, best = max(
            ((other.likeness(person), other) for other in rivals), key=lambda pair: pair[0], default=(0, None)
        )
        if best and likeness >= _needed(person, best, rivals):
            best.absorb(person)
        else:
            kept.append(person)
            for name in person.names:
                by_name[name].append(person)
    return kept


def _needed(person: _Person, best: _Person, rivals: list[_Person]) -> float:
    """The likeness that shows two to be one person. It is the vaguer of their names that they share."""
    crowd = max(person.namesakes, best.namesakes)
    if any(not compatible(a, b) for rival in rivals for a in rival.names for b in best.names):
        crowd = max(crowd, 3 * RARE)  # "J. Smith" beside both John and Jane
    return LIKENESS * min(2.0, log10(crowd / RARE)) if crowd > RARE else 0.0
