"""Making an operation show everywhere.

Hiding, opening or removing a collection may affect any number of works. Its files follow at once, in the operation's
transaction. The operation then stays *under way*, as a notice for this follower, until its backlog of works is
refreshed, and subjects and search have taken them in. Only then is the librarian told that it is done.
"""

from contextlib import suppress

from portal.catalogue.authors import group_waiting
from portal.catalogue.catching_up import SMALL_BACKLOG, catch_up_if_quick
from portal.catalogue.changes import graph_change
from portal.catalogue.followers import Follower
from portal.desk.consequences import refresh_for
from portal.desk.models import Backlog, Operation
from portal.index.interface import IndexUnavailable
from portal.search.entries import search_index
from portal.thesaurus.indexing import follower as subjects

BATCH = 1000  # works; others may change the graph between batches

search = search_index.follower


def publish(operation: Operation) -> None:
    """Do what is quick, and leave the rest to the worker."""
    catch_up_if_quick()
    if not operation.under_way:
        return
    if not (operation.backlog.exists() or subjects.notices().exists() or search.notices()[SMALL_BACKLOG:].exists()):
        with suppress(IndexUnavailable):
            search.catch_up()
            follower.notices().filter(item=operation.id).delete()
            return
    from portal.ingest.tasks import link  # loads Celery
    from portal.queue import enqueue

    enqueue(link)


def _finish(operations: list[int]) -> None:
    for operation in Operation.objects.filter(id__in=operations).order_by("id"):
        while operation.backlog.exists():
            _refresh_batch(operation)
    group_waiting()
    subjects.catch_up()  # they may come from a text that is now hidden
    search.catch_up()


def _refresh_batch(operation: Operation) -> None:
    with graph_change():
        works = set(operation.backlog.order_by("work").values_list("work", flat=True)[:BATCH])
        refresh_for(operation, works)
        operation.backlog.filter(work__lte=max(works)).delete()


follower = Follower(Backlog.FOLLOWER, [], _finish, batch_size=1, background=True)
