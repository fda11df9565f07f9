from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from portal.catalogue.models import Work
from portal.desk.errors import Refusal
from portal.desk.journal import journalled
from portal.desk.models import Kind, Operation, Relation
from portal.desk.placing import separate
from portal.desk.relations import current_relations


def relate_works(user: User, work: int, type: str, other: int, seen: int | None = None) -> Operation:
    """Say that `work` is an edition, translation, ... of `other`. Related works are different, and are kept apart."""
    if type not in Relation.Type.values:
        raise Refusal(_("There is no relation “%(type)s”.") % {"type": type})
    if work == other:
        raise Refusal(_("Select two different works."))
    with journalled(user, Kind.RELATE_WORKS, seen) as journal:
        start, end = journal.take(Work, [work, other])
        if current_relations(work).filter(type=type, start__in=[work, other], end__in=[work, other]).exists():
            raise Refusal(_("These works have that relation already."))
        journal.note([start, end])
        journal.add(Relation(work=start, other=end, type=type))
        separate(journal, start, end)
    return journal.operation
