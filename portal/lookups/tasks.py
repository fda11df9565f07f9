from portal.catalogue.catching_up import catch_up_if_quick
from portal.lookups.cache import drop_stale_replies
from portal.lookups.completing import ready_services, request_held, waiting, work_off
from portal.queue import app, enqueue

CHECK_SECONDS = 60


@app.task
def look_up(service: int) -> None:
    more = work_off(service, wait=False)
    catch_up_if_quick()
    if more:
        enqueue(look_up, service)


def start_waiting() -> None:
    for service in ready_services():
        if waiting(service).exists():
            enqueue(look_up, service.id)


@app.task
def look_up_due() -> None:
    """Queue new works, and resume what an outage or a crash left waiting."""
    for service in ready_services().filter(automatic=True):
        request_held(service)
    start_waiting()
    drop_stale_replies()


app.add_periodic_task(CHECK_SECONDS, look_up_due.s(), name="lookups", expires=CHECK_SECONDS)
