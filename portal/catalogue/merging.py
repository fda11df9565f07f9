from collections.abc import Callable, Collection

from django.db.models import QuerySet

from portal.catalogue.models import Mention, Separation, Work


def merge_works(survivor: int, others: Collection[int], update: Callable[..., object] = QuerySet.update) -> None:
    """Give a work the mentions and decisions of others, whose ids then lead to it. Refresh them all afterwards.

    A librarian's merge passes an `update` that also keeps the old values.
    """
    corrections: dict[str, object] = {}
    works = Work.objects.in_bulk([*others, survivor])
    for work in (*others, survivor):
        corrections |= works[work].corrections
    update(Work.objects.filter(id=survivor), corrections=corrections)
    update(Mention.objects.filter(work__in=others), work=survivor)
    update(Separation.objects.filter(work__in=others), work=survivor)
    update(Separation.objects.filter(other__in=others), other=survivor)
    update(Work.objects.filter(merged_into__in=others), merged_into=survivor)
    update(Work.objects.filter(id__in=others), merged_into=survivor)
