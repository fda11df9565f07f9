from collections.abc import Sequence

from django.contrib.auth.models import User

from portal.desk.groupings import AUTHORS
from portal.desk.journal import journalled
from portal.desk.models import Kind, Operation


def split_author(
    user: User, author: int, authorships: Sequence[int], name: str = "", seen: int | None = None
) -> Operation:
    """Give the works behind some authorships to another person."""
    with journalled(user, Kind.SPLIT_AUTHOR, seen) as journal:
        AUTHORS.split(journal, author, authorships, name)
    return journal.operation
