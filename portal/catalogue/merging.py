from collections.abc import Collection

from portal.catalogue.models import Mention, Separation, Work


def merge_works(survivor: int, others: Collection[int]) -> None:
    """Give a work the mentions and decisions of others, whose ids then lead to it. Refresh them all afterwards."""
    corrections: dict[str, object] = {}
    works = Work.objects.in_bulk([*others, survivor])
    for work in (*others, survivor):
        corrections |= works[work].corrections
    Work.objects.filter(id=survivor).update(corrections=corrections)
    Mention.objects.filter(work__in=others).update(work=survivor)
    Separation.objects.filter(work__in=others).update(work=survivor)
    Separation.objects.filter(other__in=others).update(other=survivor)
    Work.objects.filter(merged_into__in=others).update(merged_into=survivor)
    Work.objects.filter(id__in=others).update(merged_into=survivor)
