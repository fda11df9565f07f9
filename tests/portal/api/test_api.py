import os

import pytest
import schemathesis
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from django.test import Client
from hypothesis import Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from portal.accounts.roles import Role
from portal.api.application import api
from portal.api.models import Token
from portal.catalogue.models import Standing
from portal.desk import operations
from portal.operations.consistency import find_problems
from tests.support.catalogue import add_paper, invented, work_of
from tests.support.papers import CITED, TIDES, papers

pytestmark = pytest.mark.usefixtures("library")
A, B, C, HIDDEN = map(invented, range(4))
EXAMPLES = int(os.environ.get("API_EXAMPLES", 4))
SENTENCE = "As a closed text says"


def token_of(role):
    user = User.objects.create(username=role.name, is_staff=role >= Role.LIBRARIAN)
    return {"Authorization": f"Bearer {Token.issue(user, 'tests')}"} if role else {}


def caller(role):
    return Client(headers=token_of(role))


def send(client, path, **body):
    return client.post(f"/api/{path}", body, "application/json")


@pytest.fixture
def graph():
    add_paper(A, cites=[B | {"contexts": [{"sentence": SENTENCE, "page": 1}]}, C])
    sealed = add_paper(HIDDEN, cites=[B], collection="Sealed")
    operations.edit_collection(
        User.objects.create(username="keeper", is_staff=True), sealed.collection_id, {"standing": Standing.HIDDEN}
    )


def test_reading_the_graph(client, graph):
    (found,) = client.get("/api/search", {"q": B["title"]}).json()["items"]
    work = client.get(f"/api/works/{found['id']}").json()
    assert (work["record"]["title"], work["citation_count"], work["held"]) == (B["title"], 1, False)
    (citing,) = client.get(f"/api/works/{work['id']}/citations").json()["items"]
    references = client.get(f"/api/works/{citing['id']}/references").json()
    assert [reference["work"] for reference in references] == [work["id"], work_of(C).id]
    author = client.get(f"/api/authors/{work['authors'][0]['id']}").json()
    assert (author["works"], author["citations"], author["h_index"]) == (1, 1, 1)
    assert client.get("/api/works", {"author": author["id"]}).json() == {"total": 1, "items": [found]}
    assert [row["citations"] for row in client.get("/api/reports/works").json()["items"]] == [1, 1, 0]
    assert "/api/corrections/merge-works" in client.get("/api/").text


def test_uploading_parsing_and_matching():
    librarian = caller(Role.LIBRARIAN)
    files = [SimpleUploadedFile("tides.pdf", papers()["tides.pdf"]), SimpleUploadedFile("empty.pdf", b"")]
    receipt = librarian.post("/api/uploads", {"collection": "Shores", "files": files}).json()
    tides, empty = (librarian.get(f"/api/uploads/{upload['id']}").json() for upload in receipt["uploads"])
    assert (tides["state"], tides["references"], empty["state"]) == ("done", 3, "failed")
    assert "empty" in librarian.post(f"/api/uploads/{empty['id']}/retry").json()["error"]
    assert send(Client(), "parse", references=[CITED[TIDES]]).json()[0]["title"] == TIDES
    assert send(Client(), "match", references=[CITED[TIDES]]).json()[0]["work"]["id"] == tides["work"]


def test_a_correction_a_conflict_and_an_undo(graph):
    librarian, survivor, other = caller(Role.LIBRARIAN), work_of(B).id, work_of(C).id
    seen = librarian.get("/api/corrections").json()["items"][0]["id"]
    merge = send(librarian, "corrections/merge-works", survivor=survivor, others=[other], seen=seen).json()
    assert merge["under_way"] is False
    assert librarian.get(f"/api/works/{other}").json()["id"] == survivor
    stale = send(librarian, "corrections/edit-work", work=survivor, values={"title": "Late"}, seen=seen)
    assert stale.status_code == 409
    assert send(librarian, "corrections/undo", operation=merge["id"]).status_code == 200
    assert librarian.get(f"/api/works/{other}").json()["id"] == other


@pytest.mark.parametrize("role", Role)
def test_each_route_admits_and_shows_only_what_the_role_allows(role, graph, administrator):
    client = caller(role)
    client.cookies = administrator.cookies  # a browser's session counts for nothing
    shown = ""
    for path, methods in api.get_openapi_schema()["paths"].items():
        for method, operation in methods.items():
            rule = (
                Role.VISITOR if {} in operation["security"] else Role.READER if "mistakes" in path else Role.LIBRARIAN
            )
            assert method == "get" or rule > Role.VISITOR or path in ("/api/parse", "/api/match")
            for work in (work_of(A), work_of(HIDDEN)):
                id = work.authorships.first().author_id if "authors/" in path else work.id
                response = client.generic(method.upper(), path.format(id=id, name="citations"))
                assert (response.status_code in (401, 403)) == (role < rule), (method, path)
                shown += response.text
    for secret in (SENTENCE, "Sealed", HIDDEN["title"], HIDDEN["author"][0]["family"]):
        assert (secret in shown) == (role >= Role.LIBRARIAN)


def test_a_token_is_shown_once_and_dies_when_revoked(reader):
    secret = reader.post("/account/tokens/", {"name": "Script"}).context["secret"]
    program = Client(headers={"Authorization": f"Bearer {secret}"})
    assert secret not in reader.get("/account/tokens/").text
    assert program.get("/api/works").status_code == 200
    reader.post(f"/account/tokens/{Token.objects.get().id}/revoke/")
    assert program.get("/api/works").status_code == 401


@pytest.fixture
def same_connection():
    """As Django's own test client does, keep a request from closing the test's transaction."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def test_generated_requests_get_documented_replies(graph, same_connection):
    headers = token_of(Role.LIBRARIAN)
    wanted = [not_a_server_error, checks.status_code_conformance, checks.response_schema_conformance]

    for result in schemathesis.openapi.from_wsgi("/api/openapi.json", WSGIHandler()).get_all_operations():

        @settings(max_examples=EXAMPLES, phases=[Phase.generate])
        @given(result.ok().as_strategy())
        def call(case):
            case.call_and_validate(headers=headers, checks=wanted)

        call()
    assert list(find_problems()) == []
