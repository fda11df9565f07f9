"""The files and reference lists of works, for pages and exports."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import F

from portal.bulk import rows_where
from portal.catalogue.models import Mention, Upload


def references_of(works: Collection[int], standing: int) -> dict[int, list[Mention]]:
    """Each work's references in printed order: its longest list, then what only its other copies cite."""
    copies: dict[int, dict[int | None, list[Mention]]] = defaultdict(lambda: defaultdict(list))
    parents = Mention.objects.describing().ids_in(works)
    references = Mention.objects.at_least(standing).filter(cited_in__in=parents).exclude(work=None)
    for reference in references.annotate(citing=F("cited_in__work")).order_by("cited_in", "position", "id"):
        copies[reference.citing][reference.cited_in_id].append(reference)
    return {work: _combined(list(lists.values())) for work, lists in copies.items()}


def _combined(lists: list[list[Mention]]) -> list[Mention]:
    combined, *others = sorted(lists, key=len, reverse=True)
    cited = {reference.work_id for reference in combined}
    for reference in (reference for listed in others for reference in listed):
        if reference.work_id not in cited:
            cited.add(reference.work_id)
            combined.append(reference)
    return combined


def uploads_of(works: Collection[int], standing: int) -> dict[int, list[Upload]]:
    """The files that hold or describe each work."""
    describing = Mention.objects.describing().filter(work__in=works, removed=False)
    pairs = sorted(set(describing.values_list("work", "source")))
    by_source = defaultdict(list)
    uploads = Upload.objects.at_least(standing).select_related("source", "collection").order_by("id")
    for upload in rows_where(uploads, "source", {source for _, source in pairs}):
        by_source[upload.source_id].append(upload)
    by_work: dict[int, list[Upload]] = defaultdict(list)
    for work, source in pairs:
        by_work[work] += by_source[source]
    return by_work
