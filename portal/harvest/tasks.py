from django.utils import timezone

from portal.harvest.harvesting import active_repositories, begin, harvest
from portal.ingest.tasks import link
from portal.queue import app, enqueue

CHECK_SECONDS = 60
PAGES_AT_ONCE = 10  # then uploads that wait get their turn


@app.task
def harvest_pages(repository: int) -> None:
    if not active_repositories().filter(id=repository, due_at__lte=timezone.now()).exists():
        return
    more = harvest(repository, PAGES_AT_ONCE, wait=False)
    enqueue(link)
    if more:
        enqueue(harvest_pages, repository)


@app.task
def harvest_due() -> None:
    """Begin scheduled harvests, and resume those that a crash or a busy repository cut short."""
    for repository in active_repositories().filter(due_at__lte=timezone.now()):
        if not repository.running:
            begin(repository)
        enqueue(harvest_pages, repository.id)


app.add_periodic_task(CHECK_SECONDS, harvest_due.s(), name="harvest", expires=CHECK_SECONDS)
