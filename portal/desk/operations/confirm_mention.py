from django.contrib.auth.models import User

from portal.desk.journal import journalled
from portal.desk.models import Confirmation, Kind, Operation
from portal.desk.placing import take_mentions


def confirm_mention(user: User, mention: int, seen: int | None = None) -> Operation:
    """Rule that a header or reference was read rightly, which takes it off the review queue."""
    with journalled(user, Kind.CONFIRM_MENTION, seen) as journal:
        (confirmed,) = take_mentions(journal, [mention])
        journal.note([confirmed])
        if not confirmed.confirmations.exists():
            journal.add(Confirmation(mention=confirmed))
    return journal.operation
