"""Checks that files, rows, counts and indexes agree. Each yields a sentence for every disagreement."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence

from django.db.models import F

from portal.bulk import chunks
from portal.catalogue.changes import graph_lock
from portal.catalogue.edges import FIELDS, received_counts, wanted_edges
from portal.catalogue.models import Citation, Mention, Origin, Source, Standing, Work
from portal.index.interface import AllOf, AnyOf, Entry, IndexUnavailable, Range, Term
from portal.index.work_index import WorkIndex, work_indexes
from portal.locks import lock
from portal.reports.snapshots import stale_tables

WORKS_AT_ONCE = 1000


def find_problems() -> Iterator[str]:
    yield from _files()
    with graph_lock():
        yield from _rows()
        for works in chunks(Work.objects.order_by("id").values_list("id", flat=True), WORKS_AT_ONCE):
            yield from _edges(works)
        for index in work_indexes:
            yield from _index(index)
        for table in stale_tables():
            yield f"The reports' copy of {table} is wrong. Run `reindex`."


def _files() -> Iterator[str]:
    for source in Source.objects.iterator():
        try:
            with source.path.open("rb") as content:
                if hashlib.file_digest(content, "sha256").hexdigest() == source.sha256:
                    continue
            cause = "has changed"
        except OSError as error:
            cause = f"cannot be read ({error.strerror})"
        yield f"The stored copy of {source.uploads.first()} {cause}. Upload it again, or restore a backup."


def _rows() -> Iterator[str]:
    counts = {f"true_{field}": count for field, count in received_counts().items()}
    counted = Work.objects.annotate(**counts)
    checks = {
        "Mention {} has no work. Run `relink`.": Mention.objects.filter(work=None, source__state=Source.State.DONE),
        "Mention {} belongs to a work that was merged away.": Mention.objects.filter(work__merged_into__isnull=False),
        "Work {} is shown but has no mention.": Work.objects.filter(mentions=None, standing__gt=Standing.WITHDRAWN),
        "Work {} is not shown but has a public mention.": Work.objects.filter(
            id__in=Mention.objects.public().exclude(origin=Origin.LOOKUP).values("work"), standing__lt=Standing.PUBLIC
        ),
        "Work {} has a wrong citation count.": counted.exclude(
            citation_count=F("true_citation_count"), independent_count=F("true_independent_count")
        ),
    }
    for sentence, rows in checks.items():
        yield from map(sentence.format, rows.values_list("id", flat=True))


def _edges(works: Sequence[int]) -> Iterator[str]:
    wanted = wanted_edges(works, ["citing"])
    stored = set(Citation.objects.filter(citing__in=works).values_list(*FIELDS))
    for citing, cited in sorted({edge[:2] for edge in wanted ^ stored}):
        yield f"The citation of work {cited} by work {citing} does not match the references."


def _index(index: WorkIndex) -> Iterator[str]:
    with lock(f"follower-{index.name}"):
        pending = set(index.follower.notices().values_list("item", flat=True))
        try:
            for works in chunks(Work.objects.order_by("id").values_list("id", flat=True), WORKS_AT_ONCE):
                if not _holds(index, works, pending):
                    yield f"The {index.name} index is wrong about works {works[0]} to {works[-1]}. Run `reindex`."
        except IndexUnavailable as error:
            yield f"The {index.name} index cannot be read: {error}"


def _holds(index: WorkIndex, works: Sequence[int], pending: set[int]) -> bool:
    """Whether it has the right entries, with the right numbers. A change that it has yet to take in is no fault."""
    entries = list(index.entries([work for work in works if work not in pending]))
    expected = {field: _tally(entries, field) for field in ("id", *index.schema.numbers)}
    skipped = AnyOf([Term("id", work) for work in works if work in pending])
    query = AllOf(filters=[Range("id", works[0], works[-1])], excluded=[skipped])
    found = index.current().search(query, 0, facets={field: len(tally) + 1 for field, tally in expected.items()})
    return found.facets == expected


def _tally(entries: list[Entry], field: str) -> dict[int, int]:
    values = (entry.get(field, []) for entry in entries)
    return Counter(number for value in values for number in (set(value) if isinstance(value, list) else [value]))
