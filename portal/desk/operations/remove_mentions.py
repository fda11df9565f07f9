from collections.abc import Sequence

from django.contrib.auth.models import User

from portal.catalogue.models import Mention, Work
from portal.desk.journal import journalled
from portal.desk.models import Kind, Operation
from portal.desk.placing import take_mentions


def remove_mentions(user: User, mentions: Sequence[int], seen: int | None = None) -> Operation:
    """Take references, headers or catalogue records out of the catalogue, with the citations that they make."""
    with journalled(user, Kind.REMOVE_MENTIONS, seen) as journal:
        removed = take_mentions(journal, mentions)
        if documents := [mention.cited_in_id for mention in removed if mention.cited_in_id]:
            journal.take(Work, [citing.work_id for citing in journal.load(Mention, documents) if citing.work_id])
        journal.note(removed)
        journal.update(Mention.objects.filter(id__in=mentions), removed=True)
    return journal.operation
