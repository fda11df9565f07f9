"""Visiting one article's page: what it gives, whether that can be trusted, and its PDF file."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import PurePosixPath
from urllib.parse import unquote, urlsplit

from django.utils import timezone
from django.utils.translation import gettext as _

from extraction.record import Record
from extraction.webpages.reading import Reading
from portal.catalogue.models import Upload
from portal.fetching import FetchError
from portal.ingest.adding import add_file
from portal.ingest.keyed import put_records
from portal.ingest.pairing import is_alike
from portal.websites.models import Article, Site
from portal.websites.robots import crawl
from portal.websites.templating import not_found, page_of, read_with

# A page without these is flagged if the template looks for them. Any article may lack the others.
ESSENTIAL = ("title", "author", "issued", "container-title")


def visit(site: Site, article: Article) -> Record | None:
    """The page's record, if it has changed and fits. Alters the article but does not save it. Raises FetchError."""
    reply = crawl(article.url, article.conditions)
    if reply.unchanged and article.stored:
        article.state = Article.State.CATALOGUED
        return None
    reading = read_with(site, page_of(reply))
    record: Record = {**reading.record, "URL": article.url}
    if reading.pdf != article.pdf_url:
        article.pdf_url, article.pdf_conditions = reading.pdf, {}
    if doubt := _doubt(site, article, reading):
        article.state, article.problem, article.doubtful, article.conditions = Article.State.FLAGGED, doubt, record, {}
        return None
    article.conditions = reply.conditions
    _note(article, record)
    return record


def _doubt(site: Site, article: Article, reading: Reading) -> str:
    earlier = article.stored.get("fields")
    if earlier is None:
        # What the site's other pages have tells of a redesign before any old page is revisited.
        sought = [rule for rule in site.template if not rule["constant"]]
        mostly_missing = len(reading.missing) > max(len(sought) / 2, 1)
        return not_found([name for name in reading.missing if name in ESSENTIAL or mostly_missing])
    watched = [*reading.missing, *ESSENTIAL] if site.template else earlier
    if lost := [name for name in earlier if name in watched and name not in reading.record]:
        return not_found(lost)
    if not is_alike({"title": article.stored["title"]}, reading.record):
        return _("The title has changed to “%(title)s”.") % {"title": reading.record["title"]}
    return ""


def _note(article: Article, record: Record) -> None:
    article.state, article.problem, article.doubtful = Article.State.CATALOGUED, "", {}
    article.stored = {"title": record["title"], "fields": [name for name in record if name != "type"]}
    article.pdf_due = bool(article.pdf_url)


def catalogue(site: Site, records: dict[str, Record]) -> None:
    put_records(site.collection, f"{site} {timezone.localtime():%Y-%m-%d %H.%M.%S}", records)


def accept(site: Site, articles: Sequence[Article]) -> int:
    """Catalogue flagged pages as they were read, if they have a title. Link the records afterwards."""
    titled = [article for article in articles if article.state == Article.State.FLAGGED and "title" in article.doubtful]
    catalogue(site, {article.url: article.doubtful for article in titled})
    for article in titled:
        _note(article, article.doubtful)
        article.save()
    return len(titled)


def fetch_pdf(site: Site, article: Article) -> list[int]:
    """Store the article's file, and give the sources to read. Raises FetchError."""
    reply = crawl(article.pdf_url, article.pdf_conditions, file=True)
    sources = []
    if not reply.unchanged:
        if b"%PDF-" not in reply.content[:1024]:
            raise FetchError(_("The link leads to something else, perhaps a sign-in page."), reply.status)
        name = PurePosixPath(unquote(urlsplit(reply.url).path)).name.removesuffix(".pdf") or "article"
        for outcome in add_file(site.collection, f"{name[:100]}.pdf", BytesIO(reply.content)):
            if not isinstance(outcome, Upload):
                raise FetchError(outcome.cause, reply.status)
            sources.append(outcome.source_id)
        article.pdf_conditions = reply.conditions
    article.pdf_due = False
    return sources
