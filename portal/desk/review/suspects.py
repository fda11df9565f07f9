"""Keeping the list of low-confidence extractions, so that the queue never has to read every mention."""

from django.db.models import Q

from portal.catalogue.followers import Follower, Topic
from portal.catalogue.models import Mention, Origin
from portal.desk.models import Suspect

UNSURE = 0.6  # below this confidence, most parses have a wrong field


def _update(works: list[int]) -> None:
    header = Q(origin=Origin.HEADER) & (Q(record__confidence__lt=UNSURE) | ~Q(record__has_key="title"))
    # A reference that has found other mentions of its work was read well enough.
    alone = Q(work__held=False, work__citation_count__lte=1)
    reference = Q(origin=Origin.REFERENCE, record__confidence__lt=UNSURE) & alone
    unsure = Mention.objects.filter(header | reference, work__in=works).values_list("id", flat=True)
    Suspect.objects.filter(mention__work__in=works).exclude(mention__in=unsure).delete()
    Suspect.objects.bulk_create((Suspect(mention_id=id) for id in unsure), ignore_conflicts=True)


follower = Follower("review", [Topic.DESCRIPTION], _update, background=True)
