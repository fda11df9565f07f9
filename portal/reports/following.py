"""Keeping the stored snapshot of the graph close to the database. NumPy loads only when there is work to do."""

from portal.catalogue.followers import Follower, Topic
from portal.reports.models import Snapshot

LARGEST_PATCH = 20_000  # notices; past this, reading the whole graph once is cheaper than patching it many times


def _rebuild_if_far_behind() -> None:
    stored = Snapshot.objects.first()
    if stored is None or not stored.path.exists() or follower.notices()[LARGEST_PATCH:].exists():
        from portal.reports.snapshots import rebuild

        rebuild()


def _patch(works: list[int]) -> None:
    from portal.reports.snapshots import patch

    patch(works)


follower = Follower(
    "counting", [Topic.DESCRIPTION, Topic.LINKS], _patch, _rebuild_if_far_behind, LARGEST_PATCH, background=True
)
