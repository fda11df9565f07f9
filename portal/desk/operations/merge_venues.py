from collections.abc import Sequence

from django.contrib.auth.models import User

from portal.desk.groupings import VENUES
from portal.desk.journal import journalled
from portal.desk.models import Kind, Operation


def merge_venues(
    user: User, survivor: int, others: Sequence[int], name: str | None = None, seen: int | None = None
) -> Operation:
    """Make venues one, under the survivor's id, and under its name unless another is given."""
    with journalled(user, Kind.MERGE_VENUES, seen) as journal:
        VENUES.merge(journal, survivor, others, name)
    return journal.operation
