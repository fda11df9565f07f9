"""What has become of a collection's files."""

from dataclasses import dataclass

from django.db.models import Count, Q, QuerySet

from portal.catalogue.models import Collection, Mention, Source, Upload, Work
from portal.ingest.models import RecordFile
from portal.ingest.states import STOPPED, UNREAD

GROUPS = {
    "done": Q(source__state=Source.State.DONE),
    "failed": Q(source__state=Source.State.FAILED),
    "cancelled": Q(source__state=Source.State.CANCELLED),
    "unfinished": Q(source__state__in=Source.UNFINISHED),
    "unread": Q(source__state__in=UNREAD),
    "stopped": Q(source__state__in=STOPPED),
    "troubled": Q(source__state__in=STOPPED) | Q(source__error__gt="") | Q(source__record_file__refused__gt=0),
}


@dataclass(frozen=True)
class Outcome:
    upload: Upload
    records: RecordFile | None
    work: Work | None  # a document's own
    references: int
    unlinked: int

    @property
    def can_cancel(self) -> bool:
        return self.upload.source.state in UNREAD

    @property
    def can_retry(self) -> bool:
        return self.upload.source.state in STOPPED


def uploads_in(collection: Collection) -> QuerySet[Upload]:
    return collection.uploads.filter(removed=False).select_related("source__record_file").order_by("-id")


def tally(collection: Collection) -> dict[str, int]:
    counts = {name: Count("id", filter=condition) for name, condition in GROUPS.items()}
    return uploads_in(collection).aggregate(total=Count("id"), **counts)


def outcomes_of(uploads: list[Upload]) -> list[Outcome]:
    files = {upload.source_id: getattr(upload.source, "record_file", None) for upload in uploads}
    mentions = Mention.objects.filter(source__in=[source for source, file in files.items() if not file])
    works = {m.source_id: m.work for m in mentions.describing().filter(position=1).select_related("work")}
    references = dict(mentions.exclude(cited_in=None).values_list("source").annotate(Count("id")))
    references |= {source: file.references for source, file in files.items() if file}
    linking = [upload.source_id for upload in uploads if upload.source.state == Source.State.LINKING]
    unlinked = dict(Mention.objects.filter(work=None, source__in=linking).values_list("source").annotate(Count("id")))
    return [
        Outcome(upload, files[source], works.get(source), references.get(source, 0), unlinked.get(source, 0))
        for upload in uploads
        for source in [upload.source_id]
    ]
