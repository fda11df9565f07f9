"""The public citation graph as arrays, on which any count over a million citations takes milliseconds."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from django.db import connection
from django.db.models import IntegerField, QuerySet
from django.db.models.functions import Cast, Coalesce
from numpy.typing import NDArray

from portal.bulk import chunks
from portal.catalogue.models import Authorship, Citation, Holding, Work

Numbers = NDArray[Any]
Mask = NDArray[np.bool_]


def _queries() -> dict[str, tuple[QuerySet[Any, Any], str]]:
    """The rows of each table. Its first column, named beside it, is the work whose notices cover the row."""
    number = IntegerField()
    facts = Coalesce("year", 0), Coalesce("venue", 0, output_field=number), Cast("held", number)
    return {
        "works": (Work.objects.public().values_list("id", *facts), "id"),
        "citations": (Citation.objects.values_list("cited", "citing", Cast("self_citation", number)), "cited"),
        "signatures": (Authorship.objects.exclude(author=None).values_list("work", "author").distinct(), "work"),
        "holdings": (Holding.objects.values_list("work", "collection"), "work"),
    }


def _columns(rows: QuerySet[Any, Any]) -> Numbers:
    with connection.cursor() as cursor:
        cursor.execute(*rows.query.sql_with_params())  # the ORM's own loop would double the time
        batches = iter(lambda: cursor.fetchmany(10_000), [])
        values = np.fromiter(chain.from_iterable(chain.from_iterable(batches)), np.intp)
        return values.reshape(-1, len(cursor.description)).T.copy()


def _replaced(table: Numbers, works: Mask, fresh: list[Numbers]) -> Numbers:
    """The table with fresh rows for these works. Its last rows fill their gaps, so that it is copied only once."""
    gaps = np.flatnonzero(works[table[0]])
    if not len(gaps) and not any(rows.size for rows in fresh):
        return table
    table = np.hstack([table, *fresh])
    end = table.shape[1] - len(gaps)
    table[:, gaps[gaps < end]] = table[:, np.setdiff1d(np.arange(end, table.shape[1]), gaps, assume_unique=True)]
    return table[:, :end]


class Graph:
    """`public`, `held`, `year` and `venue` are indexed by a work's id; 0 stands for an unknown year or venue."""

    def __init__(self, tables: Mapping[str, Numbers]) -> None:
        self.tables = {name: table.astype(np.intp, copy=False) for name, table in tables.items()}
        self.cited, self.citing, shared = self.tables["citations"]
        self.independent: Mask = shared == 0
        self.signed, self.signer = self.tables["signatures"]
        self.holding, self.holder = self.tables["holdings"]
        ids, *facts = self.tables["works"]
        self.size = 1 + int(max(a.max(initial=0) for a in (ids, self.cited, self.citing, self.signed, self.holding)))
        self.year, self.venue, held = np.zeros((3, self.size), np.intp)
        self.year[ids], self.venue[ids], held[ids] = facts
        self.held: Mask = held == 1
        self.public = self.mask(ids)

    @classmethod
    def read(cls) -> "Graph":
        return cls({name: _columns(rows) for name, (rows, _) in _queries().items()})

    def patched(self, works: Collection[int]) -> "Graph":
        """This graph with all that concerns these works read afresh."""
        changed = self.mask(works)
        tables = {}
        for name, (rows, key) in _queries().items():
            fresh = [_columns(rows.filter(**{f"{key}__in": chunk})) for chunk in chunks(works)]
            tables[name] = _replaced(self.tables[name], changed, fresh)
        return Graph(tables)

    @cached_property
    def citation_counts(self) -> Numbers:
        return np.bincount(self.cited, minlength=self.size)

    def citers(self, works: Sequence[int] | Numbers) -> Numbers:
        """The citing work of each citation of these works."""
        return self.citing[self.places(self.cited, works)]

    def references(self, works: Sequence[int] | Numbers) -> Numbers:
        """The cited work of each citation that these works make."""
        return self.cited[self.places(self.citing, works)]

    def places(self, column: Numbers, works: Sequence[int] | Numbers) -> Numbers:
        """Where a column has one of these works. A work's own page mostly asks for one or none, which is quicker."""
        if len(works) > 1:
            return np.flatnonzero(self.mask(works)[column])
        return np.flatnonzero(column == works[0]) if len(works) else np.zeros(0, np.intp)

    def mask(self, works: Iterable[int] | Numbers) -> Mask:
        ids = works if isinstance(works, np.ndarray) else np.fromiter(works, np.intp)
        mask = np.zeros(self.size, np.bool_)
        mask[ids[ids < self.size]] = True
        return mask
