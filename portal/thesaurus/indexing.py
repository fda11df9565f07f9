"""Keeping works filed under their subjects, as the graph and the thesauri change."""

from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from functools import lru_cache

from portal.bulk import chunks, insert_rows
from portal.catalogue.changes import graph_change
from portal.catalogue.followers import Follower, Topic
from portal.catalogue.models import Standing, Work
from portal.index.interface import IndexUnavailable
from portal.search.entries import full_texts, search_index
from portal.thesaurus.choosing import Indexer
from portal.thesaurus.models import Filing, Revision, Subject

BATCH = 2000
TEXTS_AT_ONCE = 50

Row = tuple[int, int, bool, bool]
FIELDS = ["work", "subject", "own", "held"]


class _SubjectFollower(Follower):
    def notify(self, items: Collection[int]) -> None:
        if Subject.objects.exists():  # a library with no thesaurus pays nothing
            super().notify(items)


def works_waiting() -> int:
    """How many works have yet to be indexed under the thesauri as they are now."""
    if Revision.objects.filter(queued=False).exists() and Subject.objects.exists():
        return Work.objects.exclude(standing=Standing.WITHDRAWN).count()
    return follower.notices().count()


def _queue_all_if_revised() -> None:
    if Revision.objects.filter(queued=False).exists():
        with graph_change():
            follower.notices().delete()
            follower.notify(Work.objects.order_by("-held", "id").values_list("id", flat=True))
            Revision.objects.update(queued=True)


def _token() -> str | None:
    return Revision.objects.values_list("token", flat=True).first()


@lru_cache(maxsize=1)
def _indexer(token: str | None) -> Indexer:
    return Indexer()


def _file_works(works: list[int]) -> None:
    token = _token()
    wanted = {row for chunk in chunks(works, TEXTS_AT_ONCE) for row in _filings(_indexer(token), chunk)}
    stored = set(Filing.objects.filter(work__in=works).values_list(*FIELDS))
    if not (changed := {row[0] for row in wanted ^ stored}):
        return
    with graph_change():
        if _token() != token:  # a subject may be gone; all works are about to be queued again
            return
        Filing.objects.filter(work__in=changed).delete()
        insert_rows(Filing, FIELDS, sorted(row for row in wanted if row[0] in changed))
        search_index.follower.notify(changed)
    with suppress(IndexUnavailable):  # its notices wait
        search_index.follower.catch_up()


def _filings(indexer: Indexer, ids: list[int]) -> list[Row]:
    works = Work.objects.filter(id__in=ids).exclude(standing=Standing.WITHDRAWN)
    rows = list(works.values_list("id", "record", "standing", "held"))
    texts = defaultdict(list)
    for text in full_texts(held) if (held := [id for id, *_, is_held in rows if is_held]) else ():
        texts[text.work, text.standing].append(" ".join(text.pages))
    # A hidden file of a public work gives it no subjects.
    return [
        (id, subject, own, is_held)
        for id, record, standing, is_held in rows
        for subject, own in indexer.subjects(record, texts[id, standing]).items()
    ]


follower = _SubjectFollower("subjects", [Topic.DESCRIPTION], _file_works, _queue_all_if_revised, BATCH, background=True)
