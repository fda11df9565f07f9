"""Harvesting a site a batch at a time. The rows say what is still due, so any process can go on."""

import time
from dataclasses import dataclass, field
from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from extraction.record import Record
from portal.fetching import Busy, FetchError
from portal.locks import lock
from portal.websites.models import Article, Listing, Site
from portal.websites.robots import is_refusal

BATCH_SECONDS = 20  # then uploads that wait get their turn
BATCH_PAGES = 200
OUTAGE = 5  # unanswered requests in a row
OUTAGE_PAUSE = timedelta(hours=1)
VISIT_FIELDS = ["due", "problem", "state", "conditions", "stored", "doubtful", "pdf_url", "pdf_due", "pdf_conditions"]


@dataclass
class Batch:
    more: bool = False
    visited: list[Article] = field(default_factory=list)
    records: dict[str, Record] = field(default_factory=dict)
    sources: list[int] = field(default_factory=list)  # fetched files, which are yet to be read


@transaction.atomic
def begin(site: Site) -> None:
    """Make every address due. A harvest that was cut short goes on instead."""
    articles = site.articles.exclude(state=Article.State.IGNORED)
    if not articles.filter(due=True).exclude(state=Article.State.NEW).exists():
        site.listings.update(due=True)
        articles.update(due=True)
    Site.objects.filter(id=site.id).update(running=True, due_at=timezone.now(), error="", failures=0)


def stop(site: Site) -> None:
    """Leave off until the next request or scheduled time."""
    site.refresh_from_db(fields=["every_days"])
    due_at = timezone.now() + timedelta(days=site.every_days) if site.every_days else None
    Site.objects.filter(id=site.id).update(running=False, due_at=due_at, error="")


def harvest(id: int, wait: bool = True) -> Batch:
    """Take one batch of a harvest that has begun. Read its sources and link its records afterwards."""
    from portal.websites.articles import catalogue  # loads a library for each format

    batch = Batch()
    with lock(f"site-{id}", wait) as alone:
        running = Site.objects.active().filter(id=id, running=True)
        if not alone or not (site := running.first()):
            return batch
        pause = {}
        try:
            _take(site, batch)
        except Busy as busy:
            pause = {"due_at": busy.retry_at, "error": str(busy)}
        except FetchError as error:
            message = _("The site does not answer, and will be tried again in an hour. %(cause)s") % {"cause": error}
            pause = {"due_at": timezone.now() + OUTAGE_PAUSE, "error": message}
        # Records first: after a crash in between, the pages are only fetched again.
        catalogue(site, batch.records)
        with transaction.atomic():
            for article in batch.visited:
                kept = site.articles.filter(id=article.id).exclude(state=Article.State.IGNORED)
                kept.update(**{name: getattr(article, name) for name in VISIT_FIELDS})
            running.update(**{"failures": site.failures, "error": ""} | pause)
            if not pause and running.exists():
                batch.more = site.listings.filter(due=True).exists() or site.articles.filter(due=True).exists()
                if not batch.more:
                    running.update(finished_at=timezone.now())
                    stop(site)
    return batch


def _take(site: Site, batch: Batch) -> None:
    """Raises Busy, and FetchError if the site seems to be down."""
    deadline = time.monotonic() + BATCH_SECONDS
    listings = list(site.listings.filter(due=True).order_by("id")[:BATCH_PAGES])
    for address in listings or site.articles.filter(due=True).order_by("id")[:BATCH_PAGES]:
        address.due, address.problem = False, ""
        failure = _take_listing(site, address) if isinstance(address, Listing) else _take_article(site, address, batch)
        site.failures = site.failures + 1 if failure and not is_refusal(failure) else 0
        if failure and site.failures >= OUTAGE:
            site.failures = 0
            raise failure
        if time.monotonic() > deadline:
            return


def _take_listing(site: Site, listing: Listing) -> FetchError | None:
    from portal.websites.addresses import read_listing

    failure = None
    try:
        read_listing(site, listing)
    except Busy:
        raise
    except FetchError as error:
        listing.problem, failure = str(error), error
    site.listings.filter(id=listing.id).update(due=False, problem=listing.problem, found=listing.found)
    return failure


def _take_article(site: Site, article: Article, batch: Batch) -> FetchError | None:
    from portal.websites.articles import fetch_pdf, visit

    try:
        if record := visit(site, article):
            batch.records[article.url] = record
    except Busy:
        raise
    except FetchError as error:
        article.state, article.problem = Article.State.FAILED, str(error)
        batch.visited.append(article)
        return error
    batch.visited.append(article)
    if site.fetch_pdfs and article.pdf_due and article.state == Article.State.CATALOGUED:
        try:
            batch.sources += fetch_pdf(site, article)
        except FetchError as error:
            article.problem = _("The PDF file was not fetched. %(cause)s") % {"cause": error}
    return None
