"""Reading the ids in an entry of the log as those that they lead to, after the merges made since."""

from typing import Any

from portal.catalogue.models import Author, Venue, Work
from portal.desk.cells import CORRECTION, WHOLE_ROW, Cell, model_of
from portal.desk.models import Change

MERGEABLE = (Work, Author, Venue)


class Redirects:
    """Where ids lead at one moment."""

    def __init__(self) -> None:
        self.known: dict[tuple[Any, int], int] = {}

    def follow(self, model: Any, id: int) -> int:
        if (model, id) not in self.known:
            survivor = model.objects.values_list("merged_into", flat=True).get(id=id)
            self.known[model, id] = self.follow(model, survivor) if survivor else id
        return self.known[model, id]

    def value(self, table: str, field: str, value: Any) -> Any:
        if value is None or field.startswith(CORRECTION):
            return value
        if field == WHOLE_ROW:
            return {column: self.value(table, column, stored) for column, stored in value.items()}
        target = model_of(table)._meta.get_field(field).related_model
        return self.follow(target, value) if target in MERGEABLE else value

    def cell(self, change: Change) -> Cell:
        """Corrections go with their work."""
        row = self.follow(Work, change.row) if change.field.startswith(CORRECTION) else change.row
        return Cell(change.table, row, change.field)
