import logging
from collections.abc import Iterable

from portal.catalogue.catching_up import catch_up
from portal.catalogue.inclusion import include_waiting
from portal.catalogue.models import Source
from portal.ingest.reading import read_sources
from portal.ingest.states import UNREAD
from portal.locks import lock
from portal.queue import app, enqueue

logger = logging.getLogger(__name__)

SWEEP_SECONDS = 20
SOURCE_LOCKS = 1024  # a file whose lock another has taken waits for the sweep


@app.task
def read(source: int) -> None:
    with lock(f"source-{source % SOURCE_LOCKS}", wait=False) as alone:
        for finished in read_sources([source]) if alone else ():
            if finished.error:
                logger.warning("Reading %s (%s) failed: %s", finished.uploads.first(), finished, finished.error)
            enqueue(link)


def queue_reading(sources: Iterable[int]) -> None:
    for source in sources:
        enqueue(read, source)


@app.task
def link() -> None:
    include_waiting()
    catch_up()


@app.task
def sweep() -> None:
    """Resume whatever a crash, an outage or a lost message left undone."""
    queue_reading(Source.objects.filter(state__in=UNREAD).order_by("id").values_list("id", flat=True))
    with lock("sweep", wait=False) as alone:
        if alone:
            link()


# A sweep that waits behind a backlog expires, so files that are merely queued are not queued again and again.
app.add_periodic_task(SWEEP_SECONDS, sweep.s(), name="sweep", expires=SWEEP_SECONDS)
