"""Checking works as they arrive or change. One with no abstract costs a share of two queries."""

from django.db.models import Q

from portal.catalogue.followers import Follower, Topic
from portal.catalogue.models import Standing, Work
from portal.clones.models import Pair, Verdict

BATCH = 2000


def _update(works: list[int]) -> None:
    present = Work.objects.filter(id__in=works, standing__gte=Standing.HIDDEN)
    described = list(present.filter(record__has_key="abstract").values_list("id", flat=True))
    known = Pair.objects.filter(Q(first__in=works) | Q(second__in=works))
    verdicts = Verdict.objects.resolved().filter(Q(low__in=works) | Q(high__in=works))
    if described or known.exists() or verdicts.exists():
        from portal.clones.checking import check_works

        check_works(described, known, verdicts)


follower = Follower("clones", [Topic.DESCRIPTION], _update, batch_size=BATCH, background=True)
