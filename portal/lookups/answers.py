"""Keeping an accepted answer as a further mention of its work."""

import hashlib
from typing import TYPE_CHECKING

import orjson
from django.utils import timezone

from extraction.record import Record
from extraction.scripts import is_cyrillic
from portal.catalogue.changes import graph_change
from portal.catalogue.models import Mention, Origin, Source, Work
from portal.catalogue.refresh import refresh_works
from portal.ingest.models import RecordFile
from portal.lookups.models import Lookup, Service

if TYPE_CHECKING:
    from portal.lookups.judging import Agreement


def keep_answer(service: Service, lookup: Lookup, agreement: "Agreement") -> None:
    """Such a mention fills only the fields that the work's own mentions and corrections leave open."""
    source = _source_of(service)
    with graph_change():
        if not (work := Work.objects.public().filter(id=lookup.work_id).first()):  # merged or hidden meanwhile
            return
        mention = work.mentions.filter(source=source, removed=False).first() or Mention(
            source=source, origin=Origin.LOOKUP, position=lookup.id, work=work, decided=True
        )
        mention.record = _fitted(agreement.record, work.record)
        mention.score, mention.reason = agreement.score, f"{service}: {agreement.reason}"
        mention.save()
        refresh_works([work.id])
        Lookup.objects.filter(id=lookup.id).update(mention=mention)


def is_rejected(service: Service, lookup: Lookup) -> bool:
    """A librarian has removed the earlier answer, or taken it away from the work."""
    moved = lookup.mention is not None and lookup.mention.work_id != lookup.work_id
    return moved or Mention.objects.filter(work=lookup.work_id, source=service.source_id, removed=True).exists()


def _fitted(answer: Record, own: Record) -> Record:
    record = answer.copy()
    record.pop("id", None)
    record.pop("references", None)
    record.pop("warnings", None)
    ours, theirs = (" ".join(described.get("keywords", [])) for described in (own, record))
    if ours and theirs and is_cyrillic(ours) != is_cyrillic(theirs):
        record["other-keywords"] = record.pop("keywords")
    return record


def _source_of(service: Service) -> Source:
    """Every mention has a source. A service's is a note of its name, and belongs to no collection."""
    if service.source:
        return service.source
    note = orjson.dumps({"answers-of": service.name, "since": timezone.now()})
    source = Source(sha256=hashlib.sha256(note).hexdigest(), suffix=".json", size=len(note), state=Source.State.DONE)
    source.path.parent.mkdir(parents=True, exist_ok=True)
    source.path.write_bytes(note)
    with graph_change():
        source.save()
        RecordFile.objects.create(source=source, keyed=True)  # so that it is never read as a file
        service.source = source
        service.save(update_fields=["source"])
    return source
