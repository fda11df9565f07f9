"""Turning stored files into mentions that wait to be linked."""

import logging
from collections.abc import Iterator, Sequence

from django.db import transaction

from extraction.batch import extract_many
from extraction.errors import UnreadableFile
from extraction.pipeline import Extraction
from extraction.record import Record
from portal.bulk import insert_rows
from portal.catalogue.models import FullText, Mention, Origin, Source

logger = logging.getLogger(__name__)

UNREAD = (Source.State.QUEUED, Source.State.READING)


def read_sources(ids: Sequence[int]) -> Iterator[Source]:
    """Read those of the sources that are still unread, in parallel, and yield each as it is finished."""
    unread = Source.objects.filter(id__in=ids, state__in=UNREAD)
    unread.update(state=Source.State.READING)
    sources = list(unread.order_by("id"))
    for source, outcome in zip(sources, extract_many([source.path for source in sources]), strict=True):
        _save_outcome(source, outcome)
        yield source


@transaction.atomic
def _save_outcome(source: Source, outcome: Extraction | UnreadableFile) -> None:
    source.refresh_from_db(from_queryset=Source.objects.select_for_update())
    if source.state not in UNREAD:  # another process was quicker, or a librarian cancelled it
        return
    if isinstance(outcome, UnreadableFile):
        logger.info("Reading %s failed: %s", source, outcome)
        source.state, source.error = Source.State.FAILED, str(outcome)
    else:
        FullText.objects.create(source=source, pages=outcome.pages)
        save_mentions(source, outcome.documents, Origin.HEADER)
        source.state, source.warnings = Source.State.LINKING, outcome.documents[0].get("warnings", [])
    source.save()


def save_mentions(source: Source, records: Sequence[Record], origin: Origin, first_position: int = 1) -> None:
    """Store records, and the references that they list, as mentions without a work."""
    parents = Mention.objects.bulk_create(
        Mention(source=source, origin=origin, position=position, record=_without_references(record))
        for position, record in enumerate(records, first_position)
    )
    insert_rows(
        Mention,
        ["source", "origin", "cited_in", "position", "record", "removed", "decided", "score", "reason"],
        (
            (source.id, Origin.REFERENCE.value, parent.id, position, reference, False, False, 0.0, "")
            for parent, record in zip(parents, records, strict=True)
            for position, reference in enumerate(record.get("references", []), 1)
        ),
    )


def _without_references(record: Record) -> dict[str, object]:
    return {field: value for field, value in record.items() if field != "references"}
