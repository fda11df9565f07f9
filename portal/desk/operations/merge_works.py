from collections.abc import Mapping, Sequence

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from portal.catalogue.models import Work
from portal.desk.errors import Refusal
from portal.desk.fields import checked_fields
from portal.desk.journal import journalled
from portal.desk.models import Kind, Operation
from portal.desk.placing import unite


def merge_works(
    user: User,
    survivor: int,
    others: Sequence[int],
    values: Mapping[str, object] | None = None,
    seen: int | None = None,
) -> Operation:
    """Make works one, under the survivor's id. `values` become corrections of its fields."""
    chosen = checked_fields(values or {})
    with journalled(user, Kind.MERGE_WORKS, seen) as journal:
        works = journal.take(Work, [survivor, *others])
        if len(works) < 2:
            raise Refusal(_("Select at least two to merge."))
        journal.note(works)
        unite(journal, works[0], works[1:])
        merged = Work.objects.filter(id=survivor)
        journal.update(merged, corrections=merged.get().corrections | chosen)
    return journal.operation
