from django.utils import timezone

from portal.ingest.tasks import link, queue_reading
from portal.queue import app, enqueue
from portal.websites.harvesting import begin, harvest
from portal.websites.models import Site

CHECK_SECONDS = 60


@app.task
def harvest_site(site: int) -> None:
    if not Site.objects.filter(id=site, due_at__lte=timezone.now()).exists():
        return
    batch = harvest(site, wait=False)
    queue_reading(batch.sources)
    if batch.records:
        enqueue(link)
    if batch.more:
        enqueue(harvest_site, site)


@app.task
def harvest_due_sites() -> None:
    """Begin scheduled harvests, and resume those that a crash or an outage cut short."""
    for site in Site.objects.active().filter(due_at__lte=timezone.now()):
        if not site.running:
            begin(site)
        enqueue(harvest_site, site.id)


app.add_periodic_task(CHECK_SECONDS, harvest_due_sites.s(), name="websites", expires=CHECK_SECONDS)
