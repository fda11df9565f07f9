from collections.abc import Mapping, Sequence

from django.contrib.auth.models import User

from portal.catalogue.models import Work
from portal.desk.fields import checked_fields
from portal.desk.journal import journalled
from portal.desk.models import Kind, Operation


def edit_work(
    user: User, work: int, values: Mapping[str, object], reset: Sequence[str] = (), seen: int | None = None
) -> Operation:
    """Set fields to CSL-JSON values; None clears one. The fields in `reset` follow the mentions again."""
    corrections = checked_fields(values)
    with journalled(user, Kind.EDIT_WORK, seen) as journal:
        (edited,) = journal.take(Work, [work])
        journal.note([edited])
        kept = {name: value for name, value in edited.corrections.items() if name not in reset}
        journal.update(Work.objects.filter(id=work), corrections=kept | corrections)
    return journal.operation
