"""Every route of the project, under each role and signed out.

A view states its rule with a decorator of `portal.accounts.roles`. One without is held to the rule that `RULES` gives
its module or name, and fails the test if there is none.
"""

import re
from itertools import product

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver

from portal.accounts.roles import Role
from portal.catalogue.models import Standing
from portal.desk import operations
from portal.reports.reports import REPORTS
from tests.support.catalogue import add_paper, invented, work_of

RULES = {
    "portal.api": Role.VISITOR,
    "portal.browse": Role.VISITOR,
    "portal.exports": Role.VISITOR,
    "portal.oai": Role.VISITOR,
    "portal.reports": Role.VISITOR,
    "portal.search": Role.VISITOR,
    "portal.thesaurus": Role.VISITOR,
    "healthz": Role.VISITOR,
    "set-language": Role.VISITOR,
    "set-up": Role.VISITOR,
    "sign-in": Role.VISITOR,
    "sign-out": Role.VISITOR,
    "admin:login": Role.VISITOR,
    "admin:logout": Role.VISITOR,
    "admin": Role.LIBRARIAN,
}
# What stands in a route for each parameter that is not an id.
WORDS = {
    "format": ["jsonl", "csv"],
    "list": ["cited-by", "references", "collection"],
    "app_label": ["catalogue"],
    "name": list(REPORTS),
    "part": ["1"],
    "page": ["1"],
}
PARAMETER = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")
WRITE = re.compile(r'(INSERT INTO|UPDATE|DELETE FROM) "?+(?!django_|axes_|api_token|index_|reports_)')
PUBLIC, HIDDEN = invented(1), invented(2)
SECRET_TEXT = "Confidential findings"
SEARCH = {"q": HIDDEN["title"].split()[0]}
QUERIES = {"oai": {"verb": "ListRecords", "metadataPrefix": "oai_dc"}}


def routes(resolver, prefix="", namespace=""):
    for pattern in resolver.url_patterns:
        route = prefix + str(pattern.pattern).strip("^$")
        if getattr(pattern, "namespace", "") == "api":  # it takes tokens, not sessions: tests/portal/api walks it
            continue
        if isinstance(pattern, URLResolver):
            yield from routes(pattern, route, pattern.namespace or namespace)
        else:
            yield route, namespace, pattern


def rule_of(namespace, pattern):
    view = pattern.callback
    app = ".".join(getattr(view, "view_class", view).__module__.split(".")[:2])
    keys = [f"{namespace}:{pattern.name}", namespace] if namespace in RULES else [pattern.name, app]
    return getattr(view, "role", next((RULES[key] for key in keys if key in RULES), None))


def addresses(route, things):
    """The route with the ids of public things, and of hidden ones."""
    names = [regex or plain for regex, plain in PARAMETER.findall(route)]
    kind = next((kind for kind in things if kind in route), "work")
    for values in product(*(WORDS.get(name, things[kind]) for name in names)):
        filling = iter(values)
        yield "/" + PARAMETER.sub(lambda _: str(next(filling)), route)  # noqa: B023


def is_denied(response):
    return response.status_code in (401, 403) or bool(re.match("/(sign-in|admin/login)/", response.get("Location", "")))


def test_every_route_has_a_rule():
    assert [route for route, *view in routes(get_resolver()) if rule_of(*view) is None] == []


@pytest.fixture
def things(user):
    uploads = [
        add_paper(PUBLIC, cites=[invented(3)], text=SECRET_TEXT),
        add_paper(HIDDEN, cites=[PUBLIC], collection="Sealed", text=SECRET_TEXT),
    ]
    works = [work_of(PUBLIC), work_of(HIDDEN)]
    relating = operations.relate_works(user, works[0].id, "edition", works[1].id)
    operations.edit_collection(user, uploads[1].collection_id, {"standing": Standing.HIDDEN})
    collections = [upload.collection_id for upload in uploads]
    return {
        "admin/": [works[1].id],
        "author": [work.authorships.first().author_id for work in works],
        "venue": [work.venue_id for work in works],
        "mention": [mention.id for mention in uploads[1].source.mentions.all()],
        "file": [upload.id for upload in uploads],
        "collection": collections,
        "add/": collections,
        "log/": [relating.id],
        "account": [user.id],
        "work": [work.id for work in works],
    }


@pytest.mark.parametrize("role", Role)
def test_each_route_admits_and_shows_only_what_the_role_allows(role, things, request):
    client = request.getfixturevalue(role.name.lower()) if role else Client()
    client.raise_request_exception = False
    secrets = [] if role >= Role.LIBRARIAN else [HIDDEN["title"], HIDDEN["author"][0]["family"], "Sealed", SECRET_TEXT]
    faults = []
    for route, namespace, pattern in routes(get_resolver()):
        rule = rule_of(namespace, pattern) or Role.VISITOR
        if pattern.name in ("sign-out", "logout"):
            continue
        for address in addresses(route, things):
            response = client.get(address, QUERIES.get(route.rstrip("/"), {}) | (SEARCH if "search" in route else {}))
            page = response.getvalue().decode(errors="replace")
            # The admin refuses direct edits even to those whom it admits.
            wrongly_denied = is_denied(response) and not (namespace == "admin" and response.status_code == 403)
            wrongly_admitted = not is_denied(response) and response.status_code != 405
            if response.status_code >= 500 or (wrongly_denied if role >= rule else wrongly_admitted):
                faults.append(f"GET {address}: {response.status_code}")
            faults += [f"GET {address} shows {secret}" for secret in secrets if secret in page]
            if role < max(rule, Role.LIBRARIAN):
                with CaptureQueriesContext(connection) as queries:
                    response = client.post(address)
                if any(WRITE.match(query["sql"]) for query in queries) or (role < rule and not is_denied(response)):
                    faults.append(f"POST {address}: {response.status_code}")
    assert faults == []
