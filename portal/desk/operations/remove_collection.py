from django.contrib.auth.models import User

from portal.catalogue.models import Collection, Standing
from portal.desk.journal import journalled
from portal.desk.models import Kind, Operation


def remove_collection(user: User, collection: int, seen: int | None = None) -> Operation:
    """Take a collection's documents and their citations out of the catalogue. The files are kept, for an undo."""
    with journalled(user, Kind.REMOVE_COLLECTION, seen) as journal:
        journal.note(journal.take(Collection, [collection]))
        journal.update(Collection.objects.filter(id=collection), standing=Standing.WITHDRAWN.value)
    return journal.operation
