"""Each kind of service's own way of asking. A question yields lists of candidates, the cheapest and surest first."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any
from urllib.parse import quote, urlencode, urlsplit

import orjson
from django.utils.translation import gettext as _

from extraction.catalogues.entries import Fields, Problem, entry_at
from extraction.catalogues.json_records import from_crossref, from_openalex
from extraction.catalogues.values import listed
from extraction.errors import UnreadableFile
from extraction.record import Record, name_text, year_of
from extraction.webpages.links import contains, host_of, links_in
from portal.fetching import FetchError, Limits, Reply, fetch
from portal.fetching.pacing import leave_alone
from portal.lookups.cache import cached
from portal.lookups.models import Service
from portal.websites.robots import crawl
from portal.websites.templating import fetch_page, read_with

LIMITS = Limits(size=20 << 20, seconds=60, patience=5)
CANDIDATES = 5  # results are ranked, so the work is on the first page or nowhere
MAX_QUERY = 300
PLACEHOLDERS = ("title", "author", "year", "doi", "isbn")
PLACEHOLDER = re.compile(r"\{(\w*)\}")


def candidates(service: Service, record: Record) -> Iterator[list[Record]]:
    """Raises FetchError if the service is out of order."""
    ask = {"crossref": _crossref, "openalex": _openalex, "catalogue": _catalogue}[service.kind]
    return ask(service, record)


def _terms(record: Record) -> dict[str, str]:
    people = [name.get("family") or name_text(name) for name in record.get("author", [])]
    return {
        "title": record.get("title", "")[:MAX_QUERY],
        "author": "".join(people[:1]),
        "year": str(year_of(record) or ""),
        "doi": record.get("DOI", ""),
        "isbn": record.get("ISBN", ""),
    }


def _crossref(service: Service, record: Record) -> Iterator[list[Record]]:
    def ask(url: str) -> list[Record]:
        headers = {"Crossref-Plus-API-Token": f"Bearer {service.key}"} if service.key else {}
        reply = fetch(_with(url, mailto=service.email), headers, LIMITS)
        _keep_to_announced_rate(reply)
        return _records(reply, lambda body: body["message"].get("items", [body["message"]]), from_crossref)

    terms, works = _terms(record), f"{service.url.rstrip('/')}/works"
    if terms["doi"]:
        yield cached(service, f"{works}/{_in_path(terms['doi'])}", ask)
    described = [terms["title"], terms["author"], record.get("container-title", "")[:100], terms["year"]]
    if query := " ".join(filter(None, described)) if terms["title"] else record.get("raw", "")[:MAX_QUERY]:
        yield cached(service, _with(works, **{"query.bibliographic": query, "rows": str(CANDIDATES)}), ask)


def _keep_to_announced_rate(reply: Reply) -> None:
    announced = f"{reply.headers.get('X-Rate-Limit-Limit')}/{reply.headers.get('X-Rate-Limit-Interval')}"
    if rate := re.fullmatch(r"([1-9]\d{0,5})/(\d{1,4})s", announced):
        leave_alone(urlsplit(reply.url).netloc, int(rate[2]) / int(rate[1]))


def _openalex(service: Service, record: Record) -> Iterator[list[Record]]:
    def ask(url: str) -> list[Record]:
        reply = fetch(_with(url, api_key=service.key), limits=LIMITS)
        return _records(reply, lambda body: [body] if "id" in body else body["results"], _with_topics)

    terms, works = _terms(record), f"{service.url.rstrip('/')}/works"
    if terms["doi"]:
        yield cached(service, f"{works}/doi:{_in_path(terms['doi'])}", ask)
    # Capital AND, OR and NOT, quotation marks and brackets are operators there.
    if words := " ".join(re.findall(r"\w+", terms["title"].lower())):
        yield cached(service, _with(works, search=words, per_page=str(CANDIDATES)), ask)


def _with_topics(work: Fields) -> Fields:
    fields = from_openalex(work)
    return fields | {"keywords": fields["keywords"] + [topic["display_name"] for topic in listed(work.get("topics"))]}


def _in_path(doi: str) -> str:
    return quote(doi, safe="" if "/." in doi else "/")  # or "/../" would lead elsewhere


def _with(url: str, **arguments: str) -> str:
    query = urlencode({name: value for name, value in arguments.items() if value})
    return f"{url}{'&' if '?' in url else '?'}{query}" if query else url


def _records(
    reply: Reply, items: Callable[[Any], Iterable[Any]], convert: Callable[[Fields], Mapping[str, Any]]
) -> list[Record]:
    try:
        entries = [entry_at("", convert, item | {"reference": None}) for item in items(orjson.loads(reply.content))]
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise FetchError(_("The reply does not have the shape that this service documents.")) from error
    return [entry for entry in entries if not isinstance(entry, Problem)]


def _catalogue(service: Service, record: Record) -> Iterator[list[Record]]:
    def links(url: str) -> list[str]:
        reply = crawl(url)
        try:
            found = links_in(reply.content, reply.url).pages
        except UnreadableFile as error:
            raise FetchError(str(error)) from error
        own = [link for link in found if host_of(link) == host_of(reply.url) and contains(link, service.results)]
        # Some catalogues go straight to the description when there is only one.
        return [reply.url] if reply.url != url and contains(reply.url, service.results) else own[:CANDIDATES]

    def read(url: str) -> list[Record]:
        described = read_with(service, fetch_page(url)).record
        described.pop("URL", None)  # the address of a description, not of the work
        return [described] if "title" in described else []

    terms = _terms(record)
    if any(terms[name] for name in PLACEHOLDER.findall(service.url) if name not in ("author", "year")):
        url = PLACEHOLDER.sub(lambda name: quote(terms[name[1]], "", service.encoding, "ignore"), service.url)
        pages = cached(service, url, links) if service.results else [url]
        yield [described for page in pages for described in cached(service, page, read)]
