"""A site's list of addresses: pasted, or found in its sitemaps and contents pages."""

from collections.abc import Iterable
from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from extraction.errors import UnreadableFile
from extraction.webpages.links import contains, host_of, is_like, links_in
from portal.bulk import rows_where
from portal.fetching import FetchError
from portal.websites.models import Article, Listing, Site
from portal.websites.robots import crawl

MAX_ARTICLES = 500_000
MAX_LISTINGS = 10_000  # ends a walk through a calendar or any other endless chain of pages


def add_articles(site: Site, urls: Iterable[str]) -> int:
    """Returns how many were new. Raises FetchError past the limit."""
    new = _unknown(site.articles.values_list("url", flat=True), urls, MAX_ARTICLES)
    Article.objects.bulk_create((Article(site=site, url=url) for url in new), 1000, ignore_conflicts=True)
    return len(new)


def add_listing(site: Site, url: str, articles: str = "", follow: str = "") -> Listing:
    """Without `articles`, the links that resemble the example's address are taken."""
    site.listings.filter(found_in__url=url).delete()
    settings = {"articles": articles, "follow": follow, "due": True, "found_in": None}
    return site.listings.update_or_create(url=url, defaults=settings)[0]


def read_listing(site: Site, listing: Listing) -> None:
    """Raises FetchError. Links to other hosts are left alone."""
    reply = crawl(listing.url, file=True)
    try:
        links = links_in(reply.content, reply.url)
    except UnreadableFile as error:
        raise FetchError(str(error), reply.status) from error
    hosts = {host_of(reply.url), host_of(site.example_url)}
    pages, sitemaps = ([url for url in urls if host_of(url) in hosts] for urls in (links.pages, links.sitemaps))
    articles = dict.fromkeys(
        url
        for url in pages
        if (contains(url, listing.articles) if listing.articles else is_like(url, site.example_url))
    )
    further = [url for url in pages if listing.follow and contains(url, listing.follow) and url not in articles]
    add_articles(site, articles)
    inherited = {
        "found_in_id": listing.found_in_id or listing.id,
        "articles": listing.articles,
        "follow": listing.follow,
    }
    new = _unknown(site.listings.values_list("url", flat=True), sitemaps + further, MAX_LISTINGS)
    Listing.objects.bulk_create((Listing(site=site, url=url, **inherited) for url in new), 1000, ignore_conflicts=True)
    listing.found = len(articles)
    if not (articles or sitemaps or further or listing.found_in_id):
        listing.problem = _("No link here leads to an article. Say what the articles' addresses contain.")


def _unknown(known: QuerySet[Any, str], urls: Iterable[str], limit: int) -> list[str]:
    wanted = dict.fromkeys(urls)
    present = set(rows_where(known, "url", wanted))
    new = [url for url in wanted if url not in present]
    if new and known.count() + len(new) > limit:
        raise FetchError(_("A site may have at most %(limit)d addresses of this kind.") % {"limit": limit}, 200)
    return new
