"""Reading and writing many rows at once."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any, TypeVar

import orjson
from django.db import DEFAULT_DB_ALIAS, connection, connections, models

T = TypeVar("T")

CHUNK = 5000  # well under SQLite's limit on a statement's parameters, and quick to hold in memory
PLAIN_FIELDS = (
    models.BooleanField,
    models.CharField,
    models.FloatField,
    models.ForeignKey,
    models.IntegerField,
    models.TextField,
)


@models.ForeignObject.register_lookup
@models.Field.register_lookup
class Among(models.Lookup):
    """`field__among=values` is `__in` for plain values, sent as one parameter. Django prepares none of them."""

    lookup_name = "among"
    prepare_rhs = False

    def as_sqlite(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, parameters = self.process_lhs(compiler, connection)
        return f"{column} IN (SELECT value FROM json_each(%s))", [*parameters, orjson.dumps(list(self.rhs)).decode()]

    def as_postgresql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, parameters = self.process_lhs(compiler, connection)
        return f"{column} = ANY(%s)", [*parameters, list(self.rhs)]


def chunks(items: Iterable[T], size: int = CHUNK) -> Iterator[list[T]]:
    iterator = iter(items)
    while chunk := list(islice(iterator, size)):
        yield chunk


def rows_where(rows: models.QuerySet[Any, T], field: str, values: Iterable[object]) -> Iterator[T]:
    """`rows.filter(field__in=values)` for any number of values."""
    for chunk in chunks(values):
        yield from rows.filter(**{f"{field}__among": chunk})


def insert_rows(model: type[models.Model], fields: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Insert plain values, at a fifth of the cost of `bulk_create`. Django's defaults do not apply."""
    table = f"{model._meta.db_table} ({', '.join(_columns(model, fields))})"
    if not (values := _prepared(model, fields, rows)):
        return
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in values:
                    copy.write_row(row)
        else:
            cursor.executemany(f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(fields))})", values)


def update_rows(model: type[models.Model], fields: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Set fields from rows of (*values, id). `bulk_update` builds CASE expressions that are far slower."""
    assignments = ", ".join(f"{column} = %s" for column in _columns(model, fields))
    if values := _prepared(model, fields, rows):
        with connection.cursor() as cursor:
            cursor.executemany(f"UPDATE {model._meta.db_table} SET {assignments} WHERE id = %s", values)


def refresh_statistics() -> None:
    """After tables have grown manyfold, or PostgreSQL plans its queries as if they were still empty."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("ANALYZE")


def with_fresh_statistics(batches: Iterable[T]) -> Iterator[T]:
    """Refresh them each time that the work done has doubled."""
    for done, batch in enumerate(batches):
        if done.bit_count() == 1:
            refresh_statistics()
        yield batch


def _field(model: type[models.Model], name: str) -> Any:
    return model._meta.get_field(name)


def _columns(model: type[models.Model], fields: Sequence[str]) -> list[str]:
    return [f'"{_field(model, name).column}"' for name in fields]


def _prepared(model: type[models.Model], fields: Sequence[str], rows: Iterable[Sequence[object]]) -> list[list[Any]]:
    values: list[list[Any]] = [list(row) for row in rows]
    database = connections[DEFAULT_DB_ALIAS]  # `connection` would look it up again for each value
    for position, name in enumerate(fields):
        field = _field(model, name)
        if not isinstance(field, PLAIN_FIELDS):
            prepare = (
                _json if isinstance(field, models.JSONField) else partial(field.get_db_prep_save, connection=database)
            )
            for row in values:
                row[position] = prepare(row[position])
    return values


def _json(value: object) -> str | None:
    return None if value is None else orjson.dumps(value).decode()
