from django.contrib.auth.models import User

from portal.catalogue.models import Work
from portal.desk.journal import journalled
from portal.desk.models import Kind, Operation, Relation
from portal.desk.relations import current_relations


def remove_relation(user: User, relation: int, seen: int | None = None) -> Operation:
    """The two works stay marked as different."""
    with journalled(user, Kind.REMOVE_RELATION, seen) as journal:
        (removed,) = journal.load(Relation, [relation])
        start, end = (work.merged_into_id or work.id for work in (removed.work, removed.other))
        journal.note(journal.take(Work, [start, end]))
        journal.delete(current_relations(start).filter(type=removed.type, start=start, end=end))
    return journal.operation
