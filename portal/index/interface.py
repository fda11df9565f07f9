"""What Citarium needs of an inverted index.

Text arrives already split and normalised, as terms between spaces, so both engines match exactly the same entries.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

Entry = dict[str, Any]  # `id`, and a value or a list of values for any field of the schema
Counts = dict[Any, int]  # how many matches have each value of a field

KEY_MARK = "_"


class IndexUnavailable(Exception):
    """The index cannot be read or written just now."""


@dataclass(frozen=True)
class Schema:
    version: int  # raise it when fields or their analysis change: the index then rebuilds itself
    words: Sequence[str] = ()  # ranked by BM25, with positions
    numbers: Sequence[str] = ()  # for filters, facets and order
    labels: Sequence[str] = ()  # whole strings, for filters and facets


@dataclass(frozen=True)
class Term:
    field: str
    value: str | int
    boost: float = 1.0


@dataclass(frozen=True)
class Phrase:
    field: str
    terms: Sequence[str]
    boost: float = 1.0


@dataclass(frozen=True)
class Prefix:
    """Any term that begins so. All matches score alike."""

    field: str
    start: str


@dataclass(frozen=True)
class Fuzzy:
    """Any term within two edits or fewer, a swap of neighbours being one. All matches score alike."""

    field: str
    value: str
    edits: int


@dataclass(frozen=True)
class Range:
    """Both ends are included."""

    field: str
    low: int | None = None
    high: int | None = None


@dataclass(frozen=True)
class AnyOf:
    options: Sequence["Query"]
    at_least: int = 1


@dataclass(frozen=True)
class AllOf:
    """With no `required` query it matches everything that passes the filters."""

    required: Sequence["Query"] = ()
    filters: Sequence["Query"] = ()  # required too, but they add nothing to the score
    excluded: Sequence["Query"] = ()
    preferred: Sequence["Query"] = ()  # they only add to the score


Query = Term | Phrase | Prefix | Fuzzy | Range | AnyOf | AllOf


@dataclass
class Hits:
    total: int
    ids: list[int]
    facets: dict[str, Counts] = field(default_factory=dict)


class Index(Protocol):
    def exists(self) -> bool: ...

    def create(self) -> None: ...

    def drop(self) -> None: ...

    def write(self, entries: Iterable[Entry], deleted: Sequence[int] = ()) -> None:
        """Add or replace entries, and delete others. Searches see the change on return."""

    def search(
        self, query: Query, limit: int, offset: int = 0, order: str | None = None, facets: dict[str, int] | None = None
    ) -> Hits:
        """The best matches, or those with the greatest `order` field; `facets` asks for each field's top values."""

    def all_ids(self, query: Query, order: str | None = None) -> list[int]:
        """Every match, ordered as by `search`."""

    def similar(
        self, field: str, queries: Sequence[Sequence[str]], limit: int, rarest: int = 10, least_share: float = 0.0
    ) -> list[list[int]]:
        """For each list of terms, the entries that best match the `rarest` of them; one with KEY_MARK counts double.

        Entries that score less than `least_share` of the best one are left out.
        """
