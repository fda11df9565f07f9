from collections.abc import Sequence

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from portal.catalogue.models import Work
from portal.desk.errors import Refusal
from portal.desk.journal import journalled
from portal.desk.models import Kind, Operation
from portal.desk.placing import separate, separations


def keep_apart(user: User, work: int, others: Sequence[int], seen: int | None = None) -> Operation:
    """Rule that a work is different from each of the others, so that linking never merges them."""
    with journalled(user, Kind.KEEP_APART, seen) as journal:
        first, *rest = journal.take(Work, [work, *others])
        if not rest:
            raise Refusal(_("Select two different works."))
        journal.note([first, *rest])
        for other in rest:
            if not separations(first.id, other.id).exists():
                separate(journal, first, other)
    return journal.operation
