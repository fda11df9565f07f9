from collections.abc import Sequence

from django.contrib.auth.models import User

from portal.desk.groupings import VENUES
from portal.desk.journal import journalled
from portal.desk.models import Kind, Operation


def split_venue(user: User, venue: int, spellings: Sequence[int], name: str = "", seen: int | None = None) -> Operation:
    """Give some spellings, with the works that use them, to another venue."""
    with journalled(user, Kind.SPLIT_VENUE, seen) as journal:
        VENUES.split(journal, venue, spellings, name)
    return journal.operation
