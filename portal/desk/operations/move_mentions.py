from collections.abc import Sequence

from django.contrib.auth.models import User

from portal.catalogue.models import Work
from portal.desk.journal import journalled
from portal.desk.models import Kind, Operation
from portal.desk.placing import carry_off, staying, take_mentions, unite


def move_mentions(user: User, mentions: Sequence[int], target: int, seen: int | None = None) -> Operation:
    """Give mentions to another work. A work that is left with none is merged into that one."""
    with journalled(user, Kind.MOVE_MENTIONS, seen) as journal:
        moving = take_mentions(journal, mentions)
        origins = [work for work in journal.take(Work, sorted(journal.subjects[Work])) if work.id != target]
        (destination,) = journal.take(Work, [target])
        journal.note([destination, *moving])
        for origin in origins:
            own = [mention.id for mention in moving if mention.work_id == origin.id]
            if staying(origin.id, own).exists():
                carry_off(journal, own, origin, destination)
            else:
                unite(journal, destination, [origin])
    return journal.operation
