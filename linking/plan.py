"""What linking asks of a catalogue, and the changes that it asks for in return."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

from extraction.record import Record
from linking.lazy import lazy
from linking.profile import Profile, profiles_of
from linking.terms import terms_of

Origin = Literal["header", "reference", "record"]


@dataclass(frozen=True)
class Mention:
    """One description of a work: a file's header, a cited reference or an imported catalogue record."""

    id: int
    record: Record
    origin: Origin = "record"
    cited_in: int | None = None  # the mention whose bibliography lists this one
    decided: bool = False  # a librarian has merged its work, so the work's mentions may be quite unlike

    @lazy
    def profiles(self) -> list[Profile]:
        return profiles_of(self.record)

    @lazy
    def terms(self) -> list[str]:
        return terms_of(self.profiles)


class Catalogue(Protocol):
    """The works that a library already has."""

    def candidates(self, queries: Sequence[Sequence[str]], limit: int) -> list[list[int]]:
        """For each list of canopy terms, the works that share the most and rarest of them, best first."""

    def variants(self, works: Collection[int]) -> Mapping[int, Sequence[Mention]]:
        """The representative mentions of each work."""

    def kept_apart(self, works: Collection[int]) -> Collection[tuple[int, int]]:
        """The pairs among these works that a librarian has called different."""


@dataclass(frozen=True, slots=True)
class Link:
    """Why a mention belongs to its work."""

    mention: int
    score: float
    reason: str


@dataclass(slots=True)
class Group:
    """New mentions of one work. With no `works` it is a new work; two or more are to be merged."""

    links: list[Link]
    works: list[int] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Doubt:
    """Two mentions, new or known, that were left in different works although they may be one."""

    mention: int
    other: int
    score: float
    reason: str
    ambiguous: bool = False  # `mention` fits another work just as well


@dataclass(slots=True)
class Plan:
    """Every mention of the batch is in exactly one group, and every known work in at most one."""

    groups: list[Group]
    doubts: list[Doubt] = field(default_factory=list)
