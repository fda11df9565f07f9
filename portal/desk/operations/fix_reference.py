from collections.abc import Mapping

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from portal.catalogue.models import Mention
from portal.desk.errors import Refusal
from portal.desk.journal import journalled
from portal.desk.models import Kind, Operation
from portal.desk.placing import PLACED, take_mentions
from portal.desk.references import insert_reference, prepare_linking, written_record

KEPT = ("source-page", "contexts", "parallel")


def fix_reference(
    user: User, reference: int, text: str, fields: Mapping[str, object] | None = None, seen: int | None = None
) -> Operation:
    """Replace a reference with a new one, parsed from `text` and linked afresh. `fields` overrule the parser."""
    record = written_record(text, fields)
    with journalled(user, Kind.FIX_REFERENCE, seen, before=prepare_linking) as journal:
        (old,) = take_mentions(journal, [reference])
        if old.cited_in_id is None:
            raise Refusal(_("This is not a reference. Edit the work instead."))
        (citing,) = take_mentions(journal, [old.cited_in_id])
        record |= {name: old.record[name] for name in KEPT if name in old.record}
        journal.update(Mention.objects.filter(id=old.id), removed=True)
        insert_reference(journal, citing, old.position, record, old.work_id if old.reason == PLACED else None)
    return journal.operation
