"""Fetching as a crawler should: what robots.txt allows (RFC 9309), at the pace that it asks for."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import timedelta
from urllib.parse import urlsplit

from django.utils import timezone
from django.utils.translation import gettext as _
from protego import Protego

from portal.fetching import FetchError, Limits, Reply, fetch
from portal.websites.models import RobotsFile

AGENT = "Citarium"
FRESH = timedelta(hours=24)
LONGEST_DELAY = 120
MAX_ROBOTS = 500 << 10

PAGE = Limits(size=10 << 20, seconds=30)
FILE = Limits(size=100 << 20, seconds=180)


class Disallowed(FetchError):
    def __init__(self) -> None:
        super().__init__(_("The site's robots.txt forbids fetching this address."), 403)


def crawl(url: str, headers: Mapping[str, str] | None = None, file: bool = False) -> Reply:
    limits = FILE if file else PAGE
    delay = min(_permission(url).crawl_delay(AGENT) or 0, LONGEST_DELAY)
    return fetch(url, headers, replace(limits, interval=max(limits.interval, delay)), check=_permission)


def _permission(url: str) -> Protego:
    parts = urlsplit(url)
    rules = Protego.parse(_robots_text(f"{parts.scheme}://{parts.netloc}".lower()))
    if not rules.can_fetch(url, AGENT):
        raise Disallowed
    return rules


def _robots_text(origin: str) -> str:
    """A site without the file allows everything. One whose file cannot be had just now allows nothing."""
    if known := RobotsFile.objects.filter(origin=origin, fetched_at__gt=timezone.now() - FRESH).first():
        return known.text
    try:
        content = fetch(f"{origin}/robots.txt", limits=PAGE).content[:MAX_ROBOTS]
    except FetchError as error:
        if not is_refusal(error):
            raise
        content = b""
    text = content.decode("utf-8-sig", errors="replace").replace("\0", "")
    RobotsFile.objects.update_or_create(origin=origin, defaults={"text": text, "fetched_at": timezone.now()})
    return text


def is_refusal(error: FetchError) -> bool:
    """The server works, but will not give this address."""
    return error.status is not None and error.status < 500
