"""The ways to narrow a search. A new one needs a field in `entries.SCHEMA` and a row in FACETS."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.conf.locale import LANG_INFO
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from portal.catalogue.models import Access
from portal.catalogue.models.common import Visitor
from portal.index.interface import AllOf, AnyOf, Counts, Query, Range, Term
from portal.reports.subjects import visible_authors, visible_collections, visible_venues
from portal.search.syntax import parse_years
from portal.search.traits import KINDS
from portal.thesaurus.models import Subject


@dataclass(frozen=True)
class Choice:
    value: str
    label: str
    count: int
    chosen: bool


@dataclass(frozen=True)
class Facet:
    title: Any
    field: str
    labels: Callable[[Collection[str], Visitor], Mapping[str, str]]  # of those values that the visitor may know of
    size: int = 8
    numeric: bool = True

    def query(self, values: Sequence[str], user: Visitor) -> Query:
        """Works that have all of the values."""
        known = self.labels(values, user)
        if len(known) < len(set(values)):
            return AnyOf([])
        return AllOf(filters=[Term(self.field, int(value) if self.numeric else value) for value in known])

    def choices(self, counts: Counts, chosen: Sequence[str], user: Visitor) -> list[Choice]:
        counted = dict.fromkeys(chosen, 0) | {str(value): count for value, count in counts.items()}
        labels = self.labels(counted, user) if counted else {}
        choices = [Choice(value, label, counted[value], value in chosen) for value, label in labels.items()]
        choices += [Choice(value, value, 0, True) for value in chosen if value not in labels]
        return sorted(choices, key=lambda choice: (-choice.count, choice.label))


class YearFacet(Facet):
    def query(self, values: Sequence[str], user: Visitor) -> Query:
        return AnyOf([Range("year", *years) for years in map(parse_years, values) if years])

    def choices(self, counts: Counts, chosen: Sequence[str], user: Visitor) -> list[Choice]:
        return [Choice(str(year), str(year), counts[year], str(year) in chosen) for year in sorted(counts)]


class FullTextFacet(Facet):
    """Counts only the texts that this visitor may read."""

    def query(self, values: Sequence[str], user: Visitor) -> Query:
        return AnyOf([Term("access", int(level)) for level in Access if level >= Access.lowest_open_to(user)])

    def choices(self, counts: Counts, chosen: Sequence[str], user: Visitor) -> list[Choice]:
        readable = sum(count for level, count in counts.items() if level >= Access.lowest_open_to(user))
        return [Choice("yes", gettext("Has full text"), readable, bool(chosen))] if readable or chosen else []


def _ids(values: Collection[str]) -> list[int]:
    return [int(value) for value in values if value.isascii() and value.isdigit() and len(value) < 18]


def _names(rows: Any, values: Collection[str]) -> dict[str, str]:
    return {str(id): name for id, name in rows.filter(id__in=_ids(values)).values_list("id", "name")}


def _authors(values: Collection[str], user: Visitor) -> dict[str, str]:
    return _names(visible_authors(user), values)


def _venues(values: Collection[str], user: Visitor) -> dict[str, str]:
    return _names(visible_venues(user), values)


def _collections(values: Collection[str], user: Visitor) -> dict[str, str]:
    return _names(visible_collections(user), values)


def _subjects(values: Collection[str], user: Visitor) -> dict[str, str]:
    return {str(subject.id): str(subject) for subject in Subject.objects.visible_to(user).filter(id__in=_ids(values))}


def _kinds(values: Collection[str], user: Visitor) -> dict[str, str]:
    return {value: str(KINDS[value]) for value in values if value in KINDS}


def _languages(values: Collection[str], user: Visitor) -> dict[str, str]:
    codes = [value for value in values if len(value) == 2 and value.isalpha()]
    return {code: gettext(LANG_INFO[code]["name"]) if code in LANG_INFO else code for code in codes}


def _unlabelled(values: Collection[str], user: Visitor) -> dict[str, str]:
    return {}


FACETS = {
    "year": YearFacet(_("Year"), "year", _unlabelled, size=1000),
    "fulltext": FullTextFacet(_("Access"), "access", _unlabelled),
    "subject": Facet(_("Subject"), "subject", _subjects, size=10),
    "author": Facet(_("Author"), "author", _authors),
    "venue": Facet(_("Venue"), "venue", _venues),
    "collection": Facet(_("Collection"), "collection", _collections, size=20),
    "kind": Facet(_("Kind"), "kind", _kinds, size=len(KINDS), numeric=False),
    "language": Facet(_("Language"), "language", _languages, numeric=False),
}
