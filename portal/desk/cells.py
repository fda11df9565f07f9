"""The unit of the journal: one field of one row, one of a work's corrections, or a whole row."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

from django.apps import apps
from django.db.models import Model

from portal.bulk import rows_where

WHOLE_ROW = ""
CORRECTION = "corrections."  # such a cell holds [value], or null where the field has no correction


class Cell(NamedTuple):
    table: str
    row: int
    field: str


def table_of(model: type[Model]) -> str:
    return model._meta.label_lower


@cache
def model_of(table: str) -> Any:
    return apps.get_model(table)


def correction_in(corrections: dict[str, object], name: str) -> list[object] | None:
    return [corrections[name]] if name in corrections else None


def read_cells(cells: Iterable[Cell]) -> dict[Cell, Any]:
    """The present values. The fields of a row that is gone are left out."""
    columns = defaultdict(list)
    for cell in cells:
        columns[cell.table, cell.field].append(cell.row)
    values: dict[Cell, Any] = {}
    for (table, field), ids in columns.items():
        rows = model_of(table).objects
        if field == WHOLE_ROW:
            found = dict.fromkeys(ids) | {row["id"]: row for row in rows_where(rows.values(), "id", ids)}
        elif field.startswith(CORRECTION):
            stored = rows_where(rows.values_list("id", "corrections"), "id", ids)
            found = {id: correction_in(corrections, field.removeprefix(CORRECTION)) for id, corrections in stored}
        else:
            found = dict(rows_where(rows.values_list("id", field), "id", ids))
        values |= {Cell(table, id, field): value for id, value in found.items()}
    return values
