from django.contrib.auth.models import User

from portal.desk.groupings import AUTHORS
from portal.desk.journal import journalled
from portal.desk.models import Kind, Operation


def rename_author(user: User, author: int, name: str, seen: int | None = None) -> Operation:
    with journalled(user, Kind.RENAME_AUTHOR, seen) as journal:
        AUTHORS.rename(journal, author, name)
    return journal.operation
