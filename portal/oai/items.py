"""What harvesters are offered: the public works that the library holds. One that was never public has no item."""

from collections import defaultdict

from django.db import transaction
from django.utils import timezone

from portal.bulk import insert_rows
from portal.catalogue.models import Holding, Standing
from portal.oai.models import Item


@transaction.atomic
def update_items(works: list[int]) -> None:
    holdings = Holding.objects.filter(work__in=works).order_by("collection")
    collections: dict[int, str] = defaultdict(lambda: " ")
    for work, collection, *standings in holdings.values_list(
        "work", "collection", "work__standing", "collection__standing"
    ):
        if min(standings) == Standing.PUBLIC:
            collections[work] += f"{collection} "
    now = timezone.now().replace(microsecond=0)
    gone = [work for work in works if work not in collections]
    Item.objects.filter(work__in=gone, deleted=False).update(deleted=True, datestamp=now)
    Item.objects.filter(work__in=collections).delete()
    rows = ((work, now, False, ids) for work, ids in collections.items())
    insert_rows(Item, ["work", "datestamp", "deleted", "collections"], rows)
