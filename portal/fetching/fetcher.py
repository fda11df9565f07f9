"""HTTP GET within limits."""

import socket
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from http.client import HTTPException
from threading import Timer
from urllib.parse import urljoin

from django.conf import settings
from django.utils.translation import gettext as _
from urllib3 import BaseHTTPResponse, Retry
from urllib3.connection import HTTPConnection, HTTPSConnection
from urllib3.exceptions import HTTPError, InvalidHeader, LocationParseError
from urllib3.util import Url, parse_url

from portal.fetching.addresses import permitted_addresses
from portal.fetching.errors import Busy, FetchError
from portal.fetching.pacing import leave_alone, wait_turn

PORTS = {"http": 80, "https": 443}
REDIRECTS = (301, 302, 303, 307, 308)
MAX_REDIRECTS = 5
MAX_PAUSES = 3
CONNECT_SECONDS = 15
UNSTATED_PAUSE = 60
LONGEST_PAUSE = 7 * 24 * 3600


@dataclass(frozen=True)
class Limits:
    size: int = 50 << 20  # bytes, once decompressed
    seconds: float = 120  # for one whole request
    interval: float = 1  # seconds between requests to one server
    patience: float = 30  # the longest pause to sit out; a longer one raises Busy


@dataclass(frozen=True)
class Reply:
    url: str  # after redirects
    status: int
    headers: Mapping[str, str] = field(repr=False)  # looked up in any letter case
    content: bytes = field(repr=False)

    @property
    def unchanged(self) -> bool:
        return self.status == 304

    @property
    def conditions(self) -> dict[str, str]:
        """Headers for asking again, so that the server sends the content only if it has changed."""
        names = {"If-None-Match": "ETag", "If-Modified-Since": "Last-Modified"}
        return {condition: self.headers[name] for condition, name in names.items() if name in self.headers}


def fetch(
    url: str,
    headers: Mapping[str, str] | None = None,
    limits: Limits | None = None,
    check: Callable[[str], object] = lambda url: None,
) -> Reply:
    """A successful or "not modified" reply. Anything else raises FetchError. `check` may refuse a redirect's target."""
    limits = limits or Limits()
    origin = target = _parsed(url)
    redirects = pauses = 0
    while True:
        # The caller's headers may hold a key that is meant for one server.
        own = {
            k: v for k, v in (headers or {}).items() if _same_site(origin, target) or k.startswith(("If-", "Accept"))
        }
        reply = _request(target, own, limits)
        if reply.status in REDIRECTS and "Location" in reply.headers:
            if (redirects := redirects + 1) > MAX_REDIRECTS:
                raise FetchError(_("The server redirects too many times."), reply.status)
            target = _parsed(reply.headers["Location"], base=target.url)
            check(target.url)
        elif reply.status == 429 or (reply.status == 503 and "Retry-After" in reply.headers):
            retry_at = leave_alone(str(target.netloc), _pause(reply))
            if (pauses := pauses + 1) > MAX_PAUSES:
                raise Busy(retry_at)
        elif reply.status in (200, 203, 304):
            return reply
        else:
            raise FetchError(_("The server answered with status %(status)d.") % {"status": reply.status}, reply.status)


def _parsed(url: str, base: str = "") -> Url:
    with suppress(LocationParseError, ValueError):
        target = parse_url(urljoin(base, url.strip()))
        if target.scheme in PORTS and target.host and not target.auth:
            return target
    raise FetchError(_("Only http:// and https:// addresses without a password can be fetched."))


def _same_site(origin: Url, target: Url) -> bool:
    return origin.netloc == target.netloc and target.scheme in (origin.scheme, "https")


def _pause(reply: Reply) -> float:
    try:
        return Retry(retry_after_max=LONGEST_PAUSE).parse_retry_after(reply.headers.get("Retry-After", ""))
    except (InvalidHeader, OverflowError, ValueError):
        return UNSTATED_PAUSE


def _request(target: Url, headers: Mapping[str, str], limits: Limits) -> Reply:
    host, port = str(target.host).strip("[]"), target.port or PORTS[str(target.scheme)]
    addresses = permitted_addresses(host, port)
    wait_turn(str(target.netloc), limits.interval, limits.patience)
    deadline = time.monotonic() + limits.seconds
    agent = f"Citarium (+{settings.PUBLIC_URL})" if settings.PUBLIC_URL else "Citarium"
    sent = {"User-Agent": agent, "Accept-Encoding": "gzip", **headers, "Host": str(target.netloc)}
    too_slow = FetchError(_("The server took longer than %(seconds)g seconds.") % {"seconds": limits.seconds})
    try:
        with closing(_connect(target, host, port, addresses, deadline)) as connection, _cut_at(deadline, connection):
            connection.timeout = limits.seconds
            connection.request("GET", target.request_uri, headers=sent, preload_content=False)
            with closing(connection.getresponse()) as response:
                content = _content(response, limits.size) if response.status < 300 else b""
    except (HTTPError, HTTPException, OSError, ValueError) as error:
        failed = FetchError(_("The connection to %(host)s failed: %(cause)s") % {"host": host, "cause": _cause(error)})
        raise (too_slow if time.monotonic() >= deadline else failed) from error
    if time.monotonic() >= deadline:
        raise too_slow
    return Reply(target.url, response.status, response.headers, content)


def _connect(target: Url, host: str, port: int, addresses: list[str], deadline: float) -> HTTPConnection:
    address, *others = addresses
    timeout = max(min(CONNECT_SECONDS, deadline - time.monotonic()), 0.001)
    connection = (
        HTTPSConnection(address, port, timeout=timeout, server_hostname=host)
        if target.scheme == "https"
        else HTTPConnection(address, port, timeout=timeout)
    )
    try:
        connection.connect()
    except (HTTPError, OSError):
        if not others:
            raise
        return _connect(target, host, port, others, deadline)
    return connection


@contextmanager
def _cut_at(deadline: float, connection: HTTPConnection) -> Iterator[None]:
    """A socket's own timeout starts afresh with each byte, so it would never stop a server that trickles."""
    stream = connection.sock

    def cut() -> None:
        with suppress(OSError):
            socket.socket.shutdown(stream, socket.SHUT_RDWR)

    timer = Timer(deadline - time.monotonic(), cut)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()


def _content(response: BaseHTTPResponse, limit: int) -> bytes:
    content = bytearray()
    while block := response.read(1 << 16):
        content += block
        if len(content) > limit:
            raise FetchError(_("The reply is larger than the limit of %(size)g MB.") % {"size": limit / (1 << 20)})
    return bytes(content)


def _cause(error: BaseException) -> str:
    """The first error, without the layers that the HTTP library wraps around it."""
    while error.__cause__:
        error = error.__cause__
    return str(getattr(error, "strerror", None) or type(error).__name__)
