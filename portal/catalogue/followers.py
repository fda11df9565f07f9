"""Whatever is derived from the graph outside its transaction, such as an index, follows it through notices.

A notice is written in the transaction that makes the change, and deleted only once the follower has taken it in.
So a follower that was down, or a process that was killed, catches up by itself.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from enum import Enum, auto

from django.db.models import QuerySet

from portal.bulk import CHUNK, insert_rows
from portal.catalogue.models import Notice
from portal.locks import lock


class Topic(Enum):
    DESCRIPTION = auto()  # works whose mentions, fields, standing or access changed
    LINKS = auto()  # works whose received citations, or whose authors, changed


@dataclass(frozen=True)
class Follower:
    name: str
    topics: Collection[Topic]
    update: Callable[[list[int]], None]  # brings these items up to date; may be given the same ones again
    prepare: Callable[[], None] = lambda: None  # runs before each batch, even when there is no news
    batch_size: int = CHUNK
    background: bool = False  # too slow for a librarian to wait for

    def notices(self) -> QuerySet[Notice]:
        return Notice.objects.filter(follower=self.name)

    def notify(self, items: Collection[int]) -> None:
        insert_rows(Notice, ["follower", "item"], ((self.name, item) for item in items))

    def catch_up(self) -> None:
        while self._take_batch():
            pass

    def _take_batch(self) -> bool:
        with lock(f"follower-{self.name}"):
            self.prepare()
            # By item, so that one which changed several times is taken in once.
            notices = dict(self.notices().order_by("item").values_list("id", "item")[: self.batch_size])
            if notices:
                self.update(sorted(set(notices.values())))
                Notice.objects.filter(id__in=notices).delete()
        return bool(notices)


followers: dict[str, Follower] = {}


def follow(follower: Follower) -> Follower:
    """Register a follower; call it from an app's `ready`."""
    followers[follower.name] = follower
    return follower


def announce(topic: Topic, items: Collection[int]) -> None:
    for follower in followers.values():
        if topic in follower.topics:
            follower.notify(items)
