import gzip
import ssl
import time
from email.utils import formatdate
from ipaddress import ip_address
from itertools import repeat

import pytest
import trustme

from portal.fetching import Busy, FetchError, Limits, addresses, fetch
from tests.portal.imports.servers import serving

QUICK = Limits(interval=0, size=1 << 20)


def hello(request):
    return 200, {}, b"hello"


def at(server, host="repo.test", scheme="http"):
    return f"{scheme}://{host}:{server.server_port}/"


def test_which_addresses_are_public():
    private = "127.0.0.1 10.1.2.3 192.168.0.9 100.64.0.1 169.254.7.7 0.0.0.0 224.0.0.9 ::1 fe80::1 fd00::1"
    wrapped = "::ffff:127.0.0.1 64:ff9b::10.1.2.3 2002:7f00:1:: ::127.0.0.1"
    assert not any(addresses.is_public(ip_address(address)) for address in f"{private} {wrapped}".split())
    assert all(addresses.is_public(ip_address(address)) for address in ("11.22.33.44", "2a00::1", "64:ff9b::b16:212c"))


def test_a_private_address_is_refused_until_it_is_listed(network, settings):
    with serving(hello) as server:
        with pytest.raises(FetchError, match="private address"):
            fetch(at(server, "inside.test"), limits=QUICK)
        assert not server.requests
        settings.PRIVATE_HOSTS = ["other.test", "127.0.0.0/24"]
        assert fetch(at(server, "inside.test"), limits=QUICK).content == b"hello"


@pytest.mark.parametrize(
    ("location", "cause"),
    [("http://inside.test:{}/", "private address"), ("ftp://repo.test:{}/", "Only http"), ("/again", "too many")],
)
def test_a_redirect_is_checked_like_the_first_address(network, location, cause):
    with serving(lambda request: (302, {"Location": location.format(server.server_port)}, b"")) as server:
        with pytest.raises(FetchError, match=cause):
            fetch(at(server), limits=QUICK)
        assert {request.headers["Host"] for request in server.requests} == {f"repo.test:{server.server_port}"}


def test_a_key_does_not_follow_a_redirect_to_another_server(network):
    with serving(hello) as other, serving(lambda request: (301, {"Location": at(other)}, b"")) as first:
        assert fetch(at(first), {"Authorization": "key"}, QUICK).url == at(other)
        assert [server.requests[0].headers["Authorization"] for server in (first, other)] == ["key", None]


def test_https_connects_to_the_checked_address_and_verifies_the_name(network, settings, monkeypatch, tmp_path):
    authority, tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("repo.test").configure_cert(tls)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    settings.PRIVATE_HOSTS = ["127.0.0.1"]
    with serving(hello, tls) as server:
        assert fetch(at(server, scheme="https"), limits=QUICK).content == b"hello"
        with pytest.raises(FetchError, match=r"connection to other\.test failed"):
            fetch(at(server, "other.test", "https"), limits=QUICK)


def test_a_conditional_request(network):
    def answer(request):
        return (304, {}, b"") if request.headers["If-None-Match"] == '"v1"' else (200, {"etag": '"v1"'}, b"hello")

    with serving(answer) as server:
        first = fetch(at(server), limits=QUICK)
        assert (first.unchanged, fetch(at(server), first.conditions, QUICK).unchanged) == (False, True)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ((200, {}, repeat(bytes(1 << 16))), "larger than the limit of 1 MB"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(bytes(5 << 20))), "larger than the limit of 1 MB"),
        ((200, {"Content-Length": "100"}, b"cut"), "connection to repo.test failed"),
        ((404, {}, b""), "status 404"),
    ],
    ids=["endless", "compressed", "cut short", "missing"],
)
def test_bad_replies(network, reply, cause):
    with serving(lambda request: reply) as server, pytest.raises(FetchError, match=cause):
        fetch(at(server), limits=QUICK)


def test_a_server_that_trickles_is_cut_off(network):
    trickle = (time.sleep(0.02) or b"." for _ in repeat(None))
    with serving(lambda request: (200, {}, trickle)) as server, pytest.raises(FetchError, match="took longer"):
        fetch(at(server), limits=Limits(seconds=0.3))


def test_requests_are_spaced_and_a_short_pause_is_sat_out(network):
    replies = iter([(503, {"Retry-After": "1"}, b""), hello(None), hello(None)])
    with serving(lambda request: next(replies)) as server:
        started = time.time()
        for _ in range(2):
            assert fetch(at(server), limits=Limits(interval=0.2)).content == b"hello"
        assert time.time() - started >= 1.2


def test_a_long_pause_is_remembered(network):
    later = time.time() + 3600
    with serving(lambda request: (429, {"Retry-After": formatdate(later, usegmt=True)}, b"")) as server:
        for _ in range(2):
            with pytest.raises(Busy) as busy:
                fetch(at(server), limits=QUICK)
        assert (len(server.requests), busy.value.retry_at.timestamp()) == (1, pytest.approx(later, abs=5))
