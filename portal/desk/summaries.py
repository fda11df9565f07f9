"""An entry of the log, in a librarian's terms."""

from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from portal.catalogue.models import Mention
from portal.desk.cells import CORRECTION, model_of, table_of
from portal.desk.field_texts import label_of, shown_text
from portal.desk.models import Change, Operation

SHOWN = 50
SETTINGS = ("name", "description", "access", "standing")


class Line(NamedTuple):
    what: object
    before: object
    after: object


def subjects_of(operation: Operation) -> list[tuple[Any, str]]:
    """What it concerns, each with the address of its page at the desk."""
    linked = []
    for table, id in operation.subjects.order_by("id").values_list("table", "row")[:SHOWN]:
        row = model_of(table).objects.get(id=id)
        page = ("collection", row.collection_id) if table.endswith(".upload") else (row._meta.model_name, id)
        linked.append((row, reverse(f"desk:{page[0]}", args=[page[1]])))
    return linked


def changes_in(operation: Operation) -> list[Line]:
    """The values that it set, and the first of the mentions that it moved, added or removed."""
    changes = operation.changes.order_by("id")
    lines = [_correction(change) for change in changes.filter(field__startswith=CORRECTION)]
    lines += [_setting(change) for change in changes.filter(field__in=SETTINGS)]
    moves = list(changes.filter(table=table_of(Mention), field__in=["work", "removed"])[:SHOWN])
    mentions = Mention.objects.in_bulk([change.row for change in moves])
    lines += [Line(mentions[c.row], _place(c.before), _place(c.after)) for c in moves if c.row in mentions]
    return lines


def _correction(change: Change) -> Line:
    field = change.field.removeprefix(CORRECTION)
    before, after = (
        _("(automatic)") if value is None else shown_text(field, value[0]) or _("(cleared)")
        for value in (change.before, change.after)
    )
    return Line(label_of(field), before, after)


def _setting(change: Change) -> Line:
    field = model_of(change.table)._meta.get_field(change.field)
    before, after = (dict(field.flatchoices).get(value, value) for value in (change.before, change.after))
    return Line(capfirst(field.verbose_name), before, after)


def _place(value: object) -> str:
    if isinstance(value, bool):
        return _("not listed") if value else _("listed")
    return _("work %(id)d") % {"id": value}
