"""Turning stored files into mentions that wait to be linked."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from django.db import transaction

from extraction.errors import UnreadableFile
from extraction.record import Record
from portal.catalogue.changes import graph_change
from portal.catalogue.models import FullText, Origin, Source
from portal.catalogue.refresh import refresh_sources
from portal.desk.learning.store import use_adapted_lexicon
from portal.ingest.mentions import add_mentions, discard_mentions, revise_mentions
from portal.ingest.models import RecordFile
from portal.ingest.pairing import pair_up
from portal.ingest.states import UNREAD, finish

if TYPE_CHECKING:
    from extraction.batch import Outcome


def read_sources(ids: Sequence[int], progress: Callable[[int], object] = lambda records: None) -> Iterator[Source]:
    """Read those of the sources that are still unread, documents in parallel, and yield each as it is finished."""
    from extraction.catalogues import holds_records  # slow to load, and of no use to a web process
    from portal.ingest.records import import_records

    unread = Source.objects.filter(id__in=ids, state__in=UNREAD)
    unread.update(state=Source.State.READING)
    documents = []
    for source in list(unread.order_by("id")):
        if holds_records(source.path):
            import_records(source, progress)
            yield source
        else:
            documents.append(source)
    if documents:
        from extraction.batch import extract_many

        use_adapted_lexicon()
        for source, outcome in zip(documents, extract_many([source.path for source in documents]), strict=True):
            _save_outcome(source, outcome)
            yield source


def _save_outcome(source: Source, outcome: "Outcome") -> None:
    read_before = source.mentions.exists()
    change: AbstractContextManager[None] = graph_change() if read_before else transaction.atomic()
    with change:
        source.refresh_from_db(from_queryset=Source.objects.select_for_update())
        # Another process was quicker, or a librarian cancelled it.
        if source.state not in UNREAD or source.mentions.exists() != read_before:
            return
        RecordFile.objects.filter(source=source).delete()  # it failed as records, under another suffix
        if isinstance(outcome, UnreadableFile):
            finish(source, outcome)
            return
        FullText.objects.update_or_create(source=source, defaults={"pages": outcome.pages})
        if read_before:
            _revise_documents(source, outcome.documents)
        else:
            save_mentions(source, outcome.documents, Origin.HEADER)
        source.warnings = outcome.documents[0].get("warnings", [])
        finish(source, None)


def save_mentions(source: Source, records: Sequence[Record], origin: Origin) -> None:
    add_mentions(source, dict(enumerate(records, 1)), origin)


def _revise_documents(source: Source, documents: Sequence[Record]) -> None:
    """The file's own header is always the same mention. A paper in a volume is known by its title or its pages."""
    header, *papers = source.mentions.describing().order_by("position", "id")
    pairs = {j + 1: papers[i] for j, i in pair_up([paper.record for paper in papers], documents[1:]).items()}
    left = [paper for paper in papers if paper not in pairs.values()]
    for j, document in enumerate(documents[1:], 1):
        same = [paper for paper in left if paper.record.get("source-pages") == document.get("source-pages")]
        if same and j not in pairs:
            pairs[j] = same[0]
            left.remove(same[0])
    pairs[0] = header
    for j, paper in pairs.items():
        paper.position = j + 1
        paper.save(update_fields=["position"])
    revise_mentions([(paper, documents[j]) for j, paper in pairs.items()])
    add_mentions(source, {j + 1: document for j, document in enumerate(documents) if j not in pairs}, Origin.HEADER)
    discard_mentions(left)
    refresh_sources([source.id])  # the full text may be new, too
