"""A report's table: what its rows are, their figures, and the list of works behind each figure."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Model

from extraction.record import name_text
from portal.bulk import chunks, rows_where
from portal.catalogue.models import Author, Venue, Work
from portal.reports.counting import Count
from portal.reports.graph import Numbers

Row = dict[str, Any]
WORK_FIELDS = ("id", "title", "authors", "year", "venue", "doi", "held")


@dataclass(frozen=True)
class Subject:
    """What the rows of a table are."""

    name: str
    fields: Sequence[str]
    describe: Callable[[list[int]], list[tuple[Any, ...]]]


@dataclass(frozen=True)
class Column:
    key: str
    label: Any
    values: Numbers
    link: Callable[[int], str]


@dataclass(frozen=True)
class Table:
    subject: Subject
    ids: Numbers
    columns: Sequence[Column]
    order: str = ""

    @property
    def header(self) -> list[str]:
        return [*self.subject.fields, *(column.key for column in self.columns)]

    def rows(self, start: int = 0, stop: int | None = None) -> Iterator[Row]:
        header = self.header
        for ids in chunks(self.ids[start:stop].tolist()):
            figures = [column.values[ids].round(3).tolist() for column in self.columns]
            for described, *numbers in zip(self.subject.describe(ids), *figures, strict=True):
                yield dict(zip(header, (*described, *numbers), strict=True))


def _describe_works(ids: list[int]) -> list[tuple[Any, ...]]:
    described = {}
    for id, record, year, held in rows_where(Work.objects.values_list("id", "record", "year", "held"), "id", set(ids)):
        title, names = record.get("title") or record.get("raw"), record.get("author") or record.get("editor", [])
        authors = ", ".join(map(name_text, names)) or None
        described[id] = (id, title, authors, year, record.get("container-title"), record.get("DOI"), held)
    return [described[id] for id in ids]


def _named(name: str, model: type[Model]) -> Subject:
    def describe(ids: list[int]) -> list[tuple[Any, ...]]:
        names = dict(model._default_manager.filter(id__in=ids).values_list("id", "name"))
        return [(id, names.get(id)) for id in ids]

    return Subject(name, ("id", "name"), describe)


def citations_in(count: Count) -> Subject:
    """Rows whose ids are places in the count's arrays of citations."""

    def describe(places: list[int]) -> list[tuple[Any, ...]]:
        cited, citing = (_describe_works(side[places].tolist()) for side in (count.cited, count.citing))
        shared = (~count.independent[places]).tolist()
        return [(*a, *b, own) for a, b, own in zip(cited, citing, shared, strict=True)]

    fields = [f"{side}_{field}" for side in ("cited", "citing") for field in WORK_FIELDS]
    return Subject("citation", [*fields, "self_citation"], describe)


WORKS = Subject("work", WORK_FIELDS, _describe_works)
AUTHORS = _named("author", Author)
VENUES = _named("venue", Venue)
YEARS = Subject("year", ("year",), lambda years: [(year or None,) for year in years])
