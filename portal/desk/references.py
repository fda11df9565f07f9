"""Putting a reference that a librarian has written into a bibliography."""

from collections.abc import Mapping
from typing import Any, cast

from django.utils.translation import gettext as _

from extraction.record import Record
from linking import plan
from portal.catalogue.canopies import StoredCatalogue, canopy_index
from portal.catalogue.models import Mention, Origin, Work
from portal.catalogue.plans import plan_for, save_doubts
from portal.desk.errors import Refusal
from portal.desk.fields import checked_fields, checked_text
from portal.desk.journal import Journal
from portal.desk.learning.store import use_adapted_lexicon
from portal.desk.models import Confirmation
from portal.desk.placing import PLACED
from portal.index.interface import IndexUnavailable


def prepare_linking() -> None:
    try:
        canopy_index.follower.catch_up()
    except IndexUnavailable as error:
        raise Refusal(_("The index is not answering, so the reference cannot be linked. Try again later.")) from error


def written_record(text: str, fields: Mapping[str, object] | None) -> dict[str, Any]:
    """The parsed text, with the librarian's own values in place of the parser's."""
    from extraction.references import parse_references  # loads NumPy and the model

    use_adapted_lexicon()
    (parsed,) = parse_references([" ".join(checked_text(text).split())])
    record = {**parsed, **checked_fields(fields or {}), "confidence": 1.0}
    return {name: value for name, value in record.items() if value is not None}


def insert_reference(
    journal: Journal, document: Mention, position: int, record: dict[str, Any], work: int | None = None
) -> None:
    # A mention is a fact and is never deleted, so what the journal keeps is that it stopped being removed.
    reference = Mention.objects.create(
        source_id=document.source_id,
        origin=Origin.REFERENCE,
        cited_in=document,
        position=position,
        record=record,
        removed=True,
    )
    if work:
        reference.work_id, reference.score, reference.reason, reference.decided = work, 1.0, PLACED, True
    else:
        _link(reference)
    reference.save()
    journal.update(Mention.objects.filter(id=reference.id), removed=False)
    journal.add(Confirmation(mention=reference))
    journal.note([reference])


def _link(reference: Mention) -> None:
    """Link it as an ingest would, but merge no works on its account: an undo could not part them."""
    mention = plan.Mention(reference.id, cast(Record, reference.record), "reference", reference.cited_in_id)
    changes = plan_for([mention], StoredCatalogue())
    (group,) = changes.groups
    fitting = Work.objects.filter(id__in=group.works).order_by("-held", "-citation_count", "id")
    reference.work = fitting.first() or Work.objects.create()
    reference.score, reference.reason = group.links[0].score, group.links[0].reason
    save_doubts(changes.doubts)
