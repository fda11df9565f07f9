from django.contrib.auth.models import User
from django.db import IntegrityError
from django.utils.translation import gettext as _

from portal.desk.errors import Conflict, Refusal
from portal.desk.journal import journalled
from portal.desk.models import Kind, Operation
from portal.desk.undoing.latecomers import place_latecomers
from portal.desk.undoing.obstacles import changes_to_reverse
from portal.desk.undoing.reversal import reverse


def undo(user: User, operation: int) -> Operation:
    """Put back what an operation changed, and keep all that has happened since. Undoing an undo does it again."""
    with journalled(user, Kind.UNDO) as journal:
        (undone,) = journal.load(Operation, [operation])
        if earlier := Operation.objects.filter(reverses=undone).first():
            raise Conflict(_("%(user)s has undone this already.") % {"user": earlier.user})
        journal.operation.reverses, journal.operation.note = undone, undone.note
        try:
            reverse(journal, undone, changes_to_reverse(undone))
        except IntegrityError as error:
            raise Refusal(_("This cannot be undone: the old name is now another collection's.")) from error
        place_latecomers(journal, undone)
    return journal.operation
