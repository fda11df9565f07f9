"""Whether later operations build on the one that is to be undone."""

from collections import defaultdict

from django.utils.translation import gettext as _

from portal.bulk import rows_where, update_rows
from portal.desk.cells import WHOLE_ROW
from portal.desk.errors import Conflict
from portal.desk.models import Change, Operation, Subject


def changes_to_reverse(operation: Operation) -> list[Change]:
    """The operation's changes, less those that a later one has repeated and so takes over."""
    own = list(operation.changes.order_by("id"))
    later = _in_force_after(operation)
    if not later:
        return own
    blocking = _merges_in_the_way(operation) & later
    on_row = defaultdict(list)
    for table in {change.table for change in own}:
        candidates = Change.objects.filter(table=table, operation__gt=operation.id).order_by("id")
        for change in rows_where(candidates, "row", {change.row for change in own if change.table == table}):
            if change.operation_id in later:
                on_row[table, change.row].append(change)

    to_reverse, taken_over = [], []
    for change in own:
        same = [c for c in on_row[change.table, change.row] if change.field in (c.field, WHOLE_ROW) or not c.field]
        blocking |= {c.operation_id for c in same if not c.before == c.after == change.after}
        if same:
            taken_over.append((change.before, same[0].id))
        else:
            to_reverse.append(change)
    if blocking:
        latest = Operation.objects.get(id=max(blocking))
        message = _("A later operation by %(user)s builds on this one. Undo that first (%(operation)s).")
        raise Conflict(message % {"user": latest.user, "operation": latest})
    update_rows(Change, ["before"], taken_over)
    return to_reverse


def _in_force_after(operation: Operation) -> set[int]:
    """The later operations, but for each pair of one and its undo."""
    later: set[int] = set()
    for id, reverses in Operation.objects.filter(id__gt=operation.id).order_by("id").values_list("id", "reverses"):
        if reverses in later:
            later.remove(reverses)
        else:
            later.add(id)
    return later


def _merges_in_the_way(operation: Operation) -> set[int]:
    """Operations on what this one has made or merged away, and those that merged away what this one concerns."""
    found: set[int] = set()
    redirects = Change.objects.filter(field="merged_into")
    for table in set(operation.subjects.values_list("table", flat=True)):
        concerned = Subject.objects.filter(table=table)
        for ours, theirs in ((redirects.filter(table=table), concerned), (concerned, redirects.filter(table=table))):
            rows = ours.filter(operation=operation).values_list("row", flat=True)
            found.update(theirs.filter(row__in=rows).values_list("operation", flat=True))
    return found
