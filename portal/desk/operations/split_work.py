from collections.abc import Sequence

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from portal.catalogue.models import Work
from portal.desk.errors import Refusal
from portal.desk.journal import journalled
from portal.desk.models import Kind, Operation
from portal.desk.placing import carry_off, staying, take_mentions


def split_work(user: User, mentions: Sequence[int], seen: int | None = None) -> Operation:
    """Make some of a work's mentions a work of their own, which linking will never merge back."""
    with journalled(user, Kind.SPLIT_WORK, seen) as journal:
        leaving = take_mentions(journal, mentions)
        work, *others = journal.take(Work, journal.subjects[Work])
        if others:
            raise Refusal(_("Select mentions of one work."))
        if not staying(work.id, mentions).exists():
            raise Refusal(_("Leave at least one behind."))
        journal.note([work, *leaving])
        carry_off(journal, mentions, work, journal.branch(work))
    return journal.operation
