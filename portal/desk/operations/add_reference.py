from collections.abc import Mapping

from django.contrib.auth.models import User
from django.db.models import Max
from django.utils.translation import gettext as _

from portal.catalogue.models import Origin
from portal.desk.errors import Refusal
from portal.desk.journal import journalled
from portal.desk.models import Kind, Operation
from portal.desk.placing import take_mentions
from portal.desk.references import insert_reference, prepare_linking, written_record


def add_reference(
    user: User,
    document: int,
    text: str,
    fields: Mapping[str, object] | None = None,
    after: int | None = None,
    page: int | None = None,
    seen: int | None = None,
) -> Operation:
    """Add a reference to the list of a header or record (a mention): at its end, or `after` that position."""
    record = written_record(text, fields) | ({"source-page": page} if page else {})
    with journalled(user, Kind.ADD_REFERENCE, seen, before=prepare_linking) as journal:
        (citing,) = take_mentions(journal, [document])
        if citing.cited_in_id or citing.origin == Origin.LOOKUP:
            raise Refusal(_("Only a file or a catalogue record has references."))
        end = (citing.references.aggregate(last=Max("position"))["last"] or 0) + 1
        insert_reference(journal, citing, end if after is None else min(max(after, 0), end), record)
    return journal.operation
