"""An index of works that follows the graph, and rebuilds itself when it is lost or outdated."""

import secrets
import time
from collections.abc import Callable, Collection, Iterable, Sequence

from django.conf import settings

from portal.bulk import CHUNK, chunks
from portal.catalogue.followers import Follower, Topic
from portal.catalogue.models import Work
from portal.index.backends import open_index
from portal.index.interface import Entry, Index, IndexUnavailable, Schema
from portal.index.models import Generation
from portal.locks import lock

GRACE_SECONDS = 1  # for searches that chose the old build just before the new one took over

work_indexes: list["WorkIndex"] = []


class WorkIndex:
    def __init__(
        self,
        name: str,
        schema: Schema,
        entries: Callable[[Sequence[int]], Iterable[Entry]],
        topics: Collection[Topic],
        batch_size: int = CHUNK,
    ) -> None:
        """`entries` gives the entries of those of the works that belong in the index."""
        self.name = name
        self.schema = schema
        self.entries = entries
        self.follower = Follower(name, topics, self._update, self._rebuild_if_lost, batch_size)
        work_indexes.append(self)

    def current(self) -> Index:
        """The index to search. A build on another engine, or of another schema, has missed changes: it is no use."""
        usable = Generation.objects.filter(
            index=self.name, complete=True, version=self.schema.version, embedded=not settings.ELASTICSEARCH_URL
        )
        generation = usable.order_by("id").last()
        if generation is None:
            raise IndexUnavailable(f"the {self.name} index is not built yet")
        return open_index(generation.name, self.schema)

    def rebuild(self) -> None:
        with lock(f"follower-{self.name}"):
            self._rebuild()

    def _update(self, works: list[int]) -> None:
        self._write(self.current(), works)

    def _write(self, index: Index, works: list[int]) -> None:
        entries = list(self.entries(works))
        index.write(entries, deleted=sorted(set(works) - {entry["id"] for entry in entries}))

    def _rebuild_if_lost(self) -> None:
        try:
            index = self.current()
        except IndexUnavailable:
            self._rebuild()
        else:
            if not index.exists():
                self._rebuild()

    def _rebuild(self) -> None:
        generation = Generation.objects.create(
            index=self.name,
            name=f"{self.name}-{secrets.token_hex(6)}",
            version=self.schema.version,
            embedded=not settings.ELASTICSEARCH_URL,
        )
        index = open_index(generation.name, self.schema)
        index.create()
        for works in chunks(Work.objects.order_by("id").values_list("id", flat=True), self.follower.batch_size):
            index.write(self.entries(works))
        generation.complete = True
        generation.save()
        for old in Generation.objects.filter(index=self.name).exclude(id=generation.id):
            outgoing = open_index(old.name, self.schema)
            if old.complete and outgoing.exists():
                time.sleep(GRACE_SECONDS)
            outgoing.drop()
            old.delete()
