import logging
from collections.abc import Iterable
from contextlib import suppress

from portal.catalogue.catching_up import catch_up
from portal.catalogue.inclusion import include_waiting
from portal.catalogue.models import Source, Upload
from portal.index.interface import IndexUnavailable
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
        if not alone:
            return
        name = f"{Upload.objects.filter(source=source).first()} (source {source})"
        try:
            for finished in read_sources([source]):
                if finished.error:
                    logger.warning("Reading %s failed: %s", name, finished.error)
                enqueue(link)
        except Exception as error:
            error.add_note(f"Reading {name} was cut short. The next sweep resumes it.")
            raise


def queue_reading(sources: Iterable[int]) -> None:
    for source in sources:
        if not enqueue(read, source):
            return  # the sweep takes the rest


@app.task
def link() -> None:
    """One process links at a time. The others do not wait for their turn, but go on to read files."""
    while _link_unless_busy() and Source.objects.filter(state=Source.State.LINKING).exists():
        pass  # a file was read meanwhile, and its own task gave way to this one
    with lock("catch-up", wait=False) as alone:
        if alone:
            catch_up()


def _link_unless_busy() -> bool:
    with lock("link", wait=False) as alone:
        if alone:
            include_waiting()
            with suppress(IndexUnavailable):  # the full catch-up reports it
                catch_up(background=False)
    return alone


@app.task
def sweep() -> None:
    """Resume whatever a crash, an outage or a lost message left undone."""
    queue_reading(Source.objects.filter(state__in=UNREAD).order_by("id").values_list("id", flat=True))
    link()


# A sweep that waits behind a backlog expires, so files that are merely queued are not queued again and again.
app.add_periodic_task(SWEEP_SECONDS, sweep.s(), name="sweep", expires=SWEEP_SECONDS)
