"""Moving stored files between their states. After `retry` or `read_again`, read them or queue a task."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from extraction.errors import UnreadableFile
from portal.bulk import chunks
from portal.catalogue.models import Mention, Source
from portal.ingest.models import RecordFile

if TYPE_CHECKING:
    from extraction.catalogues import Layout

UNREAD = (Source.State.QUEUED, Source.State.READING)
STOPPED = (Source.State.FAILED, Source.State.CANCELLED)


def finish(source: Source, failure: UnreadableFile | None) -> None:
    """End a reading. If it failed, what an earlier one found stays in the catalogue."""
    failed = failure and not source.mentions.exists()
    source.state, source.error = Source.State.FAILED if failed else Source.State.LINKING, str(failure or "")
    source.save(update_fields=["state", "error", "warnings"])


@transaction.atomic
def cancel(sources: QuerySet[Source]) -> int:
    """Stop those that are still unread. A file of records keeps its place, in case it is retried."""
    unread = sources.filter(state__in=UNREAD)
    catalogued = Exists(Mention.objects.filter(source=OuterRef("id"), work__isnull=False))
    return unread.filter(catalogued).update(state=Source.State.LINKING) + unread.update(state=Source.State.CANCELLED)


@transaction.atomic
def retry(sources: QuerySet[Source]) -> list[int]:
    """Queue those that failed or were cancelled, and give their ids."""
    states = dict(sources.filter(state__in=STOPPED).values_list("id", "state"))
    read_again(id for id, state in states.items() if state == Source.State.FAILED)
    sources.filter(state=Source.State.CANCELLED).update(state=Source.State.QUEUED)
    return list(states)


@transaction.atomic
def read_again(ids: Iterable[int]) -> None:
    """Queue files to be read from their start. A harvested batch is not: later ones have replaced parts of it."""
    for chunk in chunks(ids):
        sources = Source.objects.filter(id__in=chunk).exclude(record_file__keyed=True)
        sources.update(state=Source.State.QUEUED, error="", warnings=[])
        RecordFile.objects.filter(source__in=sources).update(records=0, references=0, refused=0, problems=[])


@transaction.atomic
def choose_columns(source: Source, layout: "Layout") -> None:
    """Say what a table's columns hold, and queue it to be read that way."""
    Source.objects.select_for_update().get(id=source.id)
    file, _ = RecordFile.objects.get_or_create(source=source, defaults={"table": True})
    if file.layout != asdict(layout):
        file.layout = asdict(layout)
        file.save(update_fields=["layout"])
        read_again([source.id])
