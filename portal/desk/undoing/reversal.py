"""Writing an operation's old values back.

Linking may have merged works, authors or venues since, so every id is read as the one that it now leads to.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import F
from django.utils.translation import gettext as _

from portal.bulk import chunks
from portal.catalogue.merging import merge_works
from portal.catalogue.models import Author, Separation, Work
from portal.desk.cells import CORRECTION, WHOLE_ROW, Cell, model_of, read_cells
from portal.desk.errors import Refusal
from portal.desk.groupings import AUTHORS, VENUES
from portal.desk.journal import Journal
from portal.desk.models import Change, Operation
from portal.desk.redirects import MERGEABLE, Redirects


def reverse(journal: Journal, operation: Operation, changes: Sequence[Change]) -> None:
    redirects = Redirects()
    for table, row in operation.subjects.values_list("table", "row"):
        model = model_of(table)
        journal.subjects[model] |= {row, redirects.follow(model, row) if model in MERGEABLE else row}
    old = _old_values(changes, redirects)
    # What was merged away comes back first, so that the other old values can name it.
    _write(journal, {cell: None for cell, value in old.items() if cell.field == "merged_into" and value is None})
    redirects = Redirects()
    old = {cell: redirects.value(cell.table, cell.field, value) for cell, value in old.items()}
    merges = {cell: value for cell, value in old.items() if cell.field == "merged_into" and value is not None}
    if any(cell.row == survivor for cell, survivor in merges.items()):
        raise _overtaken()
    _write(journal, old)
    _finish_merges(journal, merges)


def _overtaken() -> Refusal:
    return Refusal(_("This cannot be undone: linking has since regrouped the same records. Correct them directly."))


def _old_values(changes: Sequence[Change], redirects: Redirects) -> dict[Cell, Any]:
    """Checks that each cell is still as the operation left it. An authorship that is gone needs no undoing."""
    by_cell = {redirects.cell(change): change for change in changes}
    present = read_cells(by_cell)
    for cell, value in present.items():
        now, then = (redirects.value(cell.table, cell.field, state) for state in (value, by_cell[cell].after))
        if now != then and value != by_cell[cell].before:
            raise _overtaken()
    return {cell: by_cell[cell].before for cell in present}


def _write(journal: Journal, values: dict[Cell, Any]) -> None:
    alike = defaultdict(list)
    for (table, row, field), value in values.items():
        rows = model_of(table).objects
        if field == WHOLE_ROW:
            journal.delete(rows.filter(id=row))
            if value is not None:
                journal.add(rows.model(**value))
        elif field.startswith(CORRECTION):
            name = field.removeprefix(CORRECTION)
            others = {key: kept for key, kept in rows.get(id=row).corrections.items() if key != name}
            journal.update(rows.filter(id=row), corrections=others | ({name: value[0]} if value else {}))
        else:
            alike[table, field, value].append(row)
    for (table, field, value), ids in alike.items():
        for chunk in chunks(ids):
            journal.update(model_of(table).objects.filter(id__in=chunk), **{field: value})


def _finish_merges(journal: Journal, merges: dict[Cell, int]) -> None:
    """Whatever has joined a work, author or venue that now ceases to be goes where its id leads."""
    for cell, survivor in merges.items():
        model = model_of(cell.table)
        if cell.row not in journal.subjects[model]:
            continue
        journal.subjects[model].add(survivor)
        if model is Work:
            merge_works(survivor, [cell.row], journal.update)
        else:
            (AUTHORS if model is Author else VENUES).fold(journal, survivor, [cell.row])
    if Separation.objects.filter(work__in=journal.subjects[Work], other=F("work")).exists():
        raise _overtaken()
