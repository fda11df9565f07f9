from portal.catalogue.catching_up import catch_up
from portal.catalogue.inclusion import include_waiting
from portal.catalogue.models import Source
from portal.ingest.reading import UNREAD, read_sources
from portal.locks import lock
from portal.queue import app, enqueue

SWEEP_SECONDS = 20


@app.task
def read(source: int) -> None:
    with lock(f"source-{source}", wait=False) as alone:
        if alone and list(read_sources([source])):
            enqueue(link)


@app.task
def link() -> None:
    include_waiting()
    catch_up()


@app.task
def sweep() -> None:
    """Resume whatever a crash, an outage or a lost message left undone."""
    for source in Source.objects.filter(state__in=UNREAD).order_by("id").values_list("id", flat=True):
        enqueue(read, source)
    with lock("sweep", wait=False) as alone:
        if alone:
            link()


# A sweep that waits behind a backlog expires, so files that are merely queued are not queued again and again.
app.add_periodic_task(SWEEP_SECONDS, sweep.s(), name="sweep", expires=SWEEP_SECONDS)
