"""Keeping the stored snapshot of the graph close to the database. NumPy loads only when there is work to do."""

from django.db.models import Max

from portal.catalogue.followers import Follower, Topic
from portal.reports.models import Snapshot

LARGEST_PATCH = 20_000  # notices; past this, reading the whole graph once is cheaper than patching it many times
MOST_LATER = 1000  # notices that wait beside the file; writing it costs every web process a reload


def _rebuild_if_far_behind() -> None:
    stored = Snapshot.objects.first()
    if stored is None or not stored.path.exists() or follower.notices()[LARGEST_PATCH:].exists():
        from portal.reports.snapshots import rebuild

        rebuild()


def _take_in(works: list[int]) -> None:
    stored = Snapshot.objects.get()
    if len(stored.later) + len(works) > MOST_LATER:
        from portal.reports.snapshots import patch

        patch(stored, works)
    else:
        latest = follower.notices().filter(item__in=works).values_list("item").annotate(Max("id"))
        stored.later += [[id, work] for work, id in latest]
        stored.save()


follower = Follower(
    "counting", [Topic.DESCRIPTION, Topic.LINKS], _take_in, _rebuild_if_far_behind, LARGEST_PATCH, background=True
)
