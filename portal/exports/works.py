from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from portal.bulk import chunks
from portal.catalogue.bibliographies import references_of, uploads_of
from portal.catalogue.models import Standing, Work

WORKS_AT_ONCE = 1000


def exported_works(works: QuerySet[Work]) -> Iterator[dict[str, Any]]:
    """Each work's record, with its id, files, citation count and linked references."""
    for chunk in chunks(works.order_by("id").only("record", "citation_count").iterator(), WORKS_AT_ONCE):
        ids = [work.id for work in chunk]
        references, uploads = references_of(ids, Standing.PUBLIC), uploads_of(ids, Standing.PUBLIC)
        for work in chunk:
            yield work.record | {
                "id": work.id,
                "files": list(dict.fromkeys(upload.name for upload in uploads.get(work.id, []))),
                "citation-count": work.citation_count,
                "references": [cited.record | {"work": cited.work_id} for cited in references.get(work.id, [])],
            }
