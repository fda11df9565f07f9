from django.contrib.auth.models import User

from portal.desk.groupings import VENUES
from portal.desk.journal import journalled
from portal.desk.models import Kind, Operation


def rename_venue(user: User, venue: int, name: str, seen: int | None = None) -> Operation:
    with journalled(user, Kind.RENAME_VENUE, seen) as journal:
        VENUES.rename(journal, venue, name)
    return journal.operation
