from collections.abc import Sequence

from django.contrib.auth.models import User

from portal.catalogue.models import Upload
from portal.desk.journal import journalled
from portal.desk.models import Kind, Operation


def remove_uploads(user: User, uploads: Sequence[int], seen: int | None = None) -> Operation:
    """Take documents out of their collections. One that no other collection holds takes its citations with it."""
    with journalled(user, Kind.REMOVE_UPLOADS, seen) as journal:
        journal.note(journal.take(Upload, uploads))
        journal.update(Upload.objects.filter(id__in=uploads, removed=False), removed=True)
    return journal.operation
