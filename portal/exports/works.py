"""Reading any number of works, a few at a time."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet

from extraction.record import Record
from portal.bulk import chunks
from portal.catalogue.bibliographies import references_of, uploads_of
from portal.catalogue.models import Standing, Work

WORKS_AT_ONCE = 1000

Selection = QuerySet[Work] | Sequence[int]  # already limited to what its reader may see


class Row(NamedTuple):
    id: int
    record: Record
    held: bool
    citation_count: int
    independent_count: int


def ids_of(works: Selection) -> list[int]:
    if isinstance(works, QuerySet):
        works = list((works if works.ordered else works.order_by("id")).values_list("id", flat=True))
    return list(dict.fromkeys(works))


def batches(ids: Sequence[int]) -> Iterator[list[Row]]:
    for chunk in chunks(ids, WORKS_AT_ONCE):
        works = Work.objects.filter(id__in=chunk).exclude(standing=Standing.WITHDRAWN)
        rows = {row[0]: Row(*row) for row in works.values_list(*Row._fields)}
        yield [rows[id] for id in chunk if id in rows]


def rows_of(ids: Sequence[int]) -> Iterator[Row]:
    return (row for batch in batches(ids) for row in batch)


def exported_works(works: Selection) -> Iterator[dict[str, Any]]:
    """Each work's record, with its id, files, citation count and linked references.

    For librarians alone: it names closed files, and quotes their citing sentences.
    """
    for batch in batches(ids_of(works)):
        ids = [work.id for work in batch if work.held]
        references, uploads = references_of(ids, Standing.PUBLIC), uploads_of(ids, Standing.PUBLIC)
        for work in batch:
            yield work.record | {
                "id": work.id,
                "files": list(dict.fromkeys(upload.name for upload in uploads.get(work.id, []))),
                "citation-count": work.citation_count,
                "references": [cited.record | {"work": cited.work_id} for cited in references.get(work.id, [])],
            }
