from types import SimpleNamespace

import pytest
from django.contrib.auth.models import User
from django.core.cache import cache
from django.test import Client

from portal.accounts import allowances, lockouts
from portal.accounts.visitors import address_of
from portal.api.models import Token

PASSWORD = "lichens grow slowly"
HOME, ELSEWHERE = "192.0.2.1", "192.0.2.2"


@pytest.fixture(autouse=True)
def clock(library, monkeypatch):
    cache.clear()
    clock = SimpleNamespace(now=15)
    monkeypatch.setattr(allowances, "time", SimpleNamespace(time=lambda: clock.now))
    return clock


@pytest.mark.parametrize("address", ["/", "/oai?verb=Identify", "/sitemap.xml", "/sign-in/", "/api/works"])
def test_too_many_requests_are_refused_until_the_next_minute(settings, clock, django_assert_num_queries, address):
    settings.REQUESTS_A_MINUTE = 2
    visitor = Client()
    assert [visitor.get(address).status_code for _ in range(2)] == [200, 200]
    with django_assert_num_queries(0):
        refusal = visitor.get(address, headers={"X-Forwarded-For": ELSEWHERE})
    assert (refusal.status_code, refusal["Retry-After"]) == (429, "45")
    assert "Try again in a minute" in (refusal.json()["detail"] if "api" in address else refusal.text)
    assert visitor.get(address, REMOTE_ADDR=ELSEWHERE).status_code == 200
    clock.now += 45
    assert visitor.get(address).status_code == 200


def test_an_account_has_its_own_share_behind_a_busy_address(settings, client, reader, librarian):
    settings.REQUESTS_A_MINUTE = 1
    token = {"Authorization": f"Bearer {Token.issue(librarian.user, 'script')}"}
    assert [client.get("/").status_code for _ in range(2)] == [200, 429]
    assert [reader.get("/").status_code for _ in range(2)] == [200, 429]
    assert [client.get("/api/works", headers=token).status_code for _ in range(2)] == [200, 429]


def test_fifty_busy_readers_behind_one_address_stay_far_from_the_limit(rf):
    assert all(allowances._is_within_rate(rf.get("/")) for _ in range(2 * 50 * 30))


@pytest.mark.parametrize(
    ("proxies", "forwarded", "expected"),
    [
        (0, "198.51.100.7", HOME),
        (1, "198.51.100.9, 198.51.100.7", "198.51.100.7"),
        (2, "198.51.100.9, 198.51.100.7,10.0.0.1", "198.51.100.7"),
        (2, "198.51.100.7", HOME),
        (1, "", HOME),
        (1, "unknown", HOME),
        (1, "2001:db8:1:2:3:4:5:6", "2001:db8:1:2::"),
        (1, "::ffff:198.51.100.7", "198.51.100.7"),
    ],
)
def test_only_the_stated_proxies_are_believed(rf, settings, proxies, forwarded, expected):
    settings.PROXIES = proxies
    assert address_of(rf.get("/", REMOTE_ADDR=HOME, headers={"X-Forwarded-For": forwarded})) == expected


def test_only_a_librarian_may_send_much(monkeypatch, client, reader, librarian):
    monkeypatch.setattr(allowances, "MAX_VISITOR_BYTES", 100)
    token = {"Authorization": f"Bearer {Token.issue(librarian.user, 'script')}"}
    sent = {"name": "n" * 200}
    assert [visitor.post("/add/", sent).status_code for visitor in (client, reader, librarian)] == [413, 413, 302]
    assert client.post("/api/uploads", sent, headers=token).status_code == 422


def sign_in(browser, name="анна", password=PASSWORD, address=HOME):
    return browser.post("/sign-in/", {"username": name, "password": password}, REMOTE_ADDR=address).status_code


def browser_of(name):
    User.objects.create_user(name, password=PASSWORD)
    browser = Client()
    assert sign_in(browser, name) == 302
    browser.post("/sign-out/")
    return browser


def test_a_stranger_locks_out_only_strangers_at_that_address():
    owner, stranger = browser_of("анна"), browser_of("boris")
    assert [sign_in(stranger, password="guess") for _ in range(5)] == [200, 200, 200, 200, 429]
    assert sign_in(owner) == sign_in(Client(), address=ELSEWHERE) == 302
    assert sign_in(stranger) == 429
    stranger.cookies[lockouts.COOKIE] = "анна".encode().hex()
    assert sign_in(stranger) == 429


def test_a_known_browser_has_five_tries_too():
    owner = browser_of("анна")
    assert [sign_in(owner, password="guess") for _ in range(5)][-1] == sign_in(owner) == 429


def test_guesses_from_many_addresses_lock_out_all_but_known_browsers(monkeypatch):
    monkeypatch.setattr(lockouts, "FAILURES_FROM_ALL_ADDRESSES", 3)
    owner = browser_of("анна")
    assert [sign_in(Client(), password="guess", address=f"198.51.100.{n}") for n in range(3)] == [200, 200, 429]
    assert (sign_in(Client()), sign_in(owner)) == (429, 302)


def test_signing_in_has_a_lower_rate(monkeypatch):
    monkeypatch.setattr(allowances, "SIGN_INS_A_MINUTE", 3)
    owner = browser_of("анна")
    assert [sign_in(Client(), name) for name in "abc"] == [200, 200, 429]
    assert sign_in(owner) == 302
