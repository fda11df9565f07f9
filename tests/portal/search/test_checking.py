import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from portal.catalogue.models import Work
from portal.exports.bibtex import bibtex_entry
from portal.exports.styles import apa, gost
from portal.search import checking
from portal.search.matching import Match
from tests.support.catalogue import add_paper, invented, work_of

pytestmark = pytest.mark.usefixtures("library")
HELD, CITED, UNKNOWN = invented(1, issue="4"), invented(2), invented(3)


@pytest.fixture(autouse=True)
def papers(library):
    add_paper(HELD, cites=[CITED])


def matched(response):
    return [entry.match.work for entry in response.context["entries"]]


def test_a_pasted_list_is_matched_and_nothing_is_stored(client):
    listed = [apa(HELD | {"issue": "5"}), gost(UNKNOWN), gost(CITED), apa(CITED)]
    pasted = "\r\n".join(f"{number}. {entry}" for number, entry in enumerate(listed, 1))
    with CaptureQueriesContext(connection) as queries:
        response = client.post("/check/", {"references": pasted})
    assert all(query["sql"].startswith("SELECT") for query in queries)
    assert matched(response) == [work_of(HELD), None, work_of(CITED), work_of(CITED)]
    assert "Issue in the catalogue: 4" in response.text
    assert "The same work as entry 3." in response.text


def test_a_manuscript_or_a_file_of_records(client):
    cited = [UNKNOWN, CITED, HELD]
    entries = "\n".join(f"[{number}] {apa(record)}" for number, record in enumerate(cited, 1))
    for name, text in [
        ("Draft.TXT", f"My draft\n\nIt builds on earlier work [1-3].\n\nReferences\n\n{entries}\n"),
        ("draft.bib", "".join(bibtex_entry(id, record) for id, record in enumerate(cited))),
    ]:
        response = client.post("/check/", {"manuscript": SimpleUploadedFile(name, text.encode())})
        assert matched(response) == [None, work_of(CITED), work_of(HELD)]


def test_what_cannot_be_checked_is_told_why(client, monkeypatch):
    monkeypatch.setattr(checking, "MAX_REFERENCES", 2)
    monkeypatch.setattr(checking, "MAX_MEGABYTES", 1)
    for sent, message in [
        ({"references": " \n"}, "No references were found"),
        ({"references": "\n".join(gost(invented(number)) for number in range(3))}, "more than 2 references"),
        ({"references": "x" * (checking.MAX_CHARACTERS + 1)}, "too long"),
        ({"manuscript": SimpleUploadedFile("big.pdf", bytes(2 << 20))}, "larger than 1 MB"),
        ({"manuscript": SimpleUploadedFile("empty.pdf", b"")}, "empty"),
    ]:
        response = client.post("/check/", sent)
        assert response.status_code == 400
        assert message in response.context["problem"]


@pytest.mark.parametrize(
    ("cited", "differs"), [("1657-62", False), ("1657-1662", False), ("1657", False), ("1657-63", True), ("657", True)]
)
def test_a_shortened_range_of_pages_is_no_difference(cited, differs):
    (entry,) = checking.reviewed([Match({"page": cited}, "found", Work(id=1, record={"page": "1657-1662"}))])
    assert bool(entry.differences) == differs
