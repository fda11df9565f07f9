"""The frame of every operation: permission, transaction, log entry and refresh.

An operation changes facts and decisions only through its journal, which keeps the old values. That is all that
`undo` needs, so no operation has an inverse of its own.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import Max, Model, QuerySet
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from portal.bulk import insert_rows
from portal.catalogue.changes import graph_change, graph_lock
from portal.catalogue.models import Mention
from portal.desk.cells import CORRECTION, WHOLE_ROW, Cell, correction_in, table_of
from portal.desk.consequences import follow_changes
from portal.desk.errors import Conflict, Refusal
from portal.desk.models import Change, Kind, Operation, Subject

M = TypeVar("M", bound=Model)

MOST_AT_ONCE = 5000
NOTED_NAMES = 3


class Journal:
    def __init__(self, operation: Operation, seen: int | None) -> None:
        self.operation = operation
        self.seen = seen
        self.subjects: dict[type[Model], set[int]] = defaultdict(set)
        self.changes: dict[Cell, tuple[Any, Any]] = {}

    def load(self, model: type[M], ids: Iterable[int]) -> list[M]:
        """These rows, in order, as they are now that nobody else can change them."""
        wanted = list(dict.fromkeys(ids))
        if not wanted:
            raise Refusal(_("Nothing is selected."))
        if len(wanted) > MOST_AT_ONCE:
            raise Refusal(_("Select at most %(limit)d at once.") % {"limit": MOST_AT_ONCE})
        rows = model._default_manager.in_bulk([id for id in wanted if 0 < id < 2**63])
        if missing := [id for id in wanted if id not in rows]:
            raise Refusal(_("There is nothing with the number %(id)d.") % {"id": missing[0]})
        return [rows[id] for id in wanted]

    def take(self, model: type[M], ids: Iterable[int]) -> list[M]:
        """Load the rows that the operation concerns, unless a colleague has changed one unseen."""
        rows = self.load(model, ids)
        taken = [row.pk for row in rows]
        if self.seen is not None and (later := Operation.objects.filter(id__gt=self.seen).about(model, taken).first()):
            message = _("%(user)s changed this after you opened it (%(operation)s). Nothing was saved: look again.")
            raise Conflict(message % {"user": later.user, "operation": later})
        for row in rows:
            if survivor := getattr(row, "merged_into_id", None):
                message = _("Number %(id)d has been merged into number %(survivor)d.")
                raise Conflict(message % {"id": row.pk, "survivor": survivor})
        self.subjects[model].update(taken)
        return rows

    def note(self, things: Sequence[object]) -> None:
        names = [Truncator(str(thing)).chars(100) for thing in things[:NOTED_NAMES]]
        self.operation.note = " · ".join(names + ["…"] * (len(things) > NOTED_NAMES))

    def update(self, rows: QuerySet[Any], **values: Any) -> None:
        table = table_of(rows.model)
        for id, *olds in rows.values_list("id", *values):
            for (field, new), old in zip(values.items(), olds, strict=True):
                if field == "corrections":
                    self._record_corrections(table, id, old, new)
                else:
                    self._record(Cell(table, id, field), old, new)
        rows.update(**values)

    def add(self, row: Model) -> None:
        row.save(force_insert=True)
        stored = type(row)._default_manager.values().get(pk=row.pk)
        self._record(Cell(table_of(type(row)), row.pk, WHOLE_ROW), None, stored)

    def delete(self, rows: QuerySet[Any]) -> None:
        for row in rows.values(*(field.attname for field in rows.model._meta.concrete_fields)):
            self._record(Cell(table_of(rows.model), row["id"], WHOLE_ROW), row, None)
        rows.delete()

    def branch(self, origin: M, **values: object) -> M:
        """A new work, author or venue, whose id will lead to `origin` if the operation is undone."""
        model = type(origin)
        row = model._default_manager.create(merged_into=origin, **values)
        self.update(model._default_manager.filter(pk=row.pk), merged_into=None)
        self.subjects[model].add(row.pk)
        return row

    def _record_corrections(self, table: str, work: int, old: dict[str, object], new: dict[str, object]) -> None:
        for name in old | new:
            if (before := correction_in(old, name)) != (after := correction_in(new, name)):
                self._record(Cell(table, work, CORRECTION + name), before, after)

    def _record(self, cell: Cell, before: object, after: object) -> None:
        self.changes[cell] = (self.changes.get(cell, (before,))[0], after)

    def close(self) -> None:
        operation = self.operation
        changed = [cell for cell, (before, after) in self.changes.items() if before != after]
        if not changed and not operation.reverses:
            raise Refusal(_("There is nothing to change."))
        operation.last_mention = Mention.objects.aggregate(last=Max("id"))["last"] or 0
        operation.save()
        follow_changes(operation, self.subjects, changed)
        subjects = ((operation.id, table_of(model), id) for model, ids in self.subjects.items() for id in sorted(ids))
        insert_rows(Subject, ["operation", "table", "row"], subjects)
        changes = ((operation.id, *cell, *values) for cell, values in self.changes.items())
        insert_rows(Change, ["operation", *Cell._fields, "before", "after"], changes)


@contextmanager
def journalled(
    user: User, kind: Kind, seen: int | None = None, before: Callable[[], None] | None = None
) -> Iterator[Journal]:
    """Do an operation as a librarian.

    `seen` is `Operation.objects.last_id()` at the time that the librarian looked. `before` runs under the lock, but
    outside the transaction.
    """
    if not (user.is_active and user.is_staff):
        raise PermissionDenied
    with graph_lock():
        if before:
            before()
        with graph_change():
            journal = Journal(Operation(kind=kind, user=user), seen)
            yield journal
            journal.close()
