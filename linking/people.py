"""Groups authors' signatures into people, by name form, ORCID, co-authors, venue and topic.

A rare name is taken for one person. The more people a name fits, the more its papers must have in common.
"""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, starmap
from math import lgamma, log

from extraction.record import Name, Record
from linking.careers import Career, Field
from linking.person_names import PersonName, compatible, kindred, namesakes, person_name, with_initial

RARE = 3.0  # a name with fewer namesakes than this needs no other evidence
CAUTION = 0.75  # the evidence needed for each unit of the log of a name's namesakes
FAME = 0.8  # how far a paper is likelier by the one who has many
MOST_RIVALS = 30  # the longest careers of a block, and of a name, with which every other is compared


@dataclass(frozen=True, slots=True)
class Signature:
    """The author at a position (from 0) of a record's `author`."""

    record: Record
    position: int

    @property
    def name(self) -> Name:
        return self.record["author"][self.position]


def block_key(name: Name) -> str:
    """A key that all forms of a person's name share: the family name and the first initial."""
    return form_key(person_name(name))


def form_key(form: PersonName) -> str:
    return f"{form.family[:60]} {form.given[0].start[0]}" if form.given else form.family[:60]


def group_people(signatures: Sequence[Signature]) -> list[int]:
    """A label for each signature, equal for those of one person."""
    blocks: dict[str, dict[PersonName, list[int]]] = defaultdict(lambda: defaultdict(list))
    for i, signature in enumerate(signatures):
        form = person_name(signature.name)
        blocks[form_key(form)][form].append(i)
    labels = list(range(len(signatures)))
    for block in blocks.values():
        for forms in kindred(block):
            for members in _people([i for form in forms for i in block[form]], forms, signatures):
                for i in members:
                    labels[i] = members[0]
    return labels


def rivals(new: Collection[PersonName], known: Sequence[PersonName], most: int) -> tuple[set[int], set[int]]:
    """Which of a block's known names, given latest first, bear on new ones: those to group afresh, and those to keep.

    Up to `most` kindred names are grouped afresh. Of more, each new form is compared with the `most` likeliest.
    """
    if len(known) <= most and namesakes(with_initial(next(iter(new)))) < RARE:
        return set(range(len(known))), set()  # "Jane" may show that the "J." who was taken for John needs evidence
    places = defaultdict(list)
    for i, form in enumerate(known):
        places[form].append(i)
    afresh, kept = set(), set()
    for kin in kindred([*new, *places]):
        arrivals, members = [form for form in kin if form in new], [i for form in kin for i in places[form]]
        if arrivals and len(members) <= most:
            afresh.update(members)
            continue
        for form in arrivals:
            fitting = sorted(i for other in kin if other != form and compatible(form, other) for i in places[other])
            kept.update([*places[form], *fitting][:most])
    return afresh, kept


def _people(block: list[int], forms: list[PersonName], signatures: Sequence[Signature]) -> list[list[int]]:
    if len(block) == 1 or _plainly_one(forms, [signatures[i] for i in block]):
        return [block]
    block.sort(key=lambda i: (signatures[i].record.get("title", ""), signatures[i].position))
    papers = [Career(i, signatures[i].record, signatures[i].position) for i in block]
    return [career.members for career in _join_by_evidence(_join_by_clues(papers), Field(papers))]


def _plainly_one(forms: list[PersonName], signatures: list[Signature]) -> bool:
    """The commonest case: one rare name, or one organisation, on different papers."""
    return (
        namesakes(forms[0]) < RARE
        and all(starmap(compatible, combinations(forms, 2)))
        and len({other.name["ORCID"] for other in signatures if "ORCID" in other.name}) < 2
        and len({id(other.record) for other in signatures}) == len(signatures)
    )


def _join_by_clues(signatures: list[Career]) -> list[Career]:
    """Join signatures that have an ORCID or a rarely named co-author in common."""
    signatures = sorted(signatures, key=lambda signature: signature.namesakes)  # full names first
    clues: list[tuple[Career, object]] = [(signature, signature.orcid) for signature in signatures if signature.orcid]
    clues += [(signature, clue) for signature in signatures for clue in signature.telling_coauthors()]
    heirs: dict[Career, Career] = {}

    def current(career: Career) -> Career:
        while career in heirs:
            career = heirs[career]
        return career

    holders: dict[object, list[Career]] = defaultdict(list)
    for signature, clue in clues:
        career = current(signature)
        known = map(current, holders[clue][:MOST_RIVALS])
        match = next((other for other in known if other is career or other.may_be(career)), None)
        if match is None:
            holders[clue].append(career)
        elif match is not career:
            longer, shorter = sorted((match, career), key=lambda career: -len(career.members))
            longer.absorb(shorter)
            heirs[shorter] = longer
    return [signature for signature in signatures if signature not in heirs]


def _join_by_evidence(careers: list[Career], field: Field) -> list[Career]:
    """Join the likeliest two careers, again and again, while they are likelier one person than two."""
    careers.sort(key=lambda career: -len(career.members))
    by_name: dict[PersonName, list[int]] = defaultdict(list)
    for i, career in enumerate(careers):
        for name in career.names:
            by_name[name].append(i)
    vague = {name for name in by_name if _fits_several(name, islice(by_name, 5 * MOST_RIVALS))}
    heirs: dict[int, int] = {}
    heap: list[tuple[float, int, int, int]] = []

    def current(i: int) -> int:
        while i in heirs:
            i = heirs[i]
        return i

    def offer(i: int) -> None:
        """Queue a career with its likeliest partner."""
        career = careers[i]
        same_name = [j for name in career.names for j in by_name[name][:MOST_RIVALS]]
        rivals = {*map(current, same_name), *map(current, range(min(len(careers), MOST_RIVALS)))} - {i}
        odds = [(_log_odds(career, careers[j], vague, field), -j) for j in rivals if career.may_be(careers[j])]
        if odds and (best := max(odds))[0] > 0:
            heapq.heappush(heap, (-best[0], i, -best[1], len(career.members) + len(careers[-best[1]].members)))

    for i in range(len(careers)):
        offer(i)
    while heap:
        _, i, j, size = heapq.heappop(heap)
        if i in heirs:
            continue
        j = current(j)
        a, b = careers[i], careers[j]
        # An offer stands until the two have grown by a quarter: making all afresh at each step would be quadratic.
        if (
            i != j
            and len(a.members) + len(b.members) <= 1.25 * size
            and a.may_be(b)
            and _log_odds(a, b, vague, field) > 0
        ):
            i, j = sorted((i, j))
            careers[i].absorb(careers[j])
            heirs[j] = i
        offer(i)
    return [career for i, career in enumerate(careers) if i not in heirs]


def _fits_several(name: PersonName, forms: Iterable[PersonName]) -> bool:
    """Whether a form fits others that cannot be one person: "J. Smith" beside both John and Jane."""
    fitting = (form for form in forms if form != name and compatible(name, form))
    first = next(fitting, None)
    return first is not None and any(not compatible(first, form) for form in fitting)


def _log_odds(a: Career, b: Career, vague: set[PersonName], field: Field) -> float:
    crowd = max(a.namesakes, b.namesakes)  # it is the vaguer of their names that the two share
    if a.names != b.names and (a.names <= vague or b.names <= vague):
        crowd = max(crowd, 4 * RARE)
    if crowd < RARE:
        return 100.0 - crowd
    m, n = len(a.members), len(b.members)
    return field.evidence(a, b) + FAME * (lgamma(m + n) - lgamma(m) - lgamma(n)) - CAUTION * log(crowd)
