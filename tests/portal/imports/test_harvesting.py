from datetime import timedelta

import pytest
from django.utils import timezone

from portal.catalogue.catching_up import catch_up
from portal.catalogue.inclusion import include_waiting
from portal.catalogue.models import Collection, Mention, Source, Work
from portal.fetching import Limits
from portal.harvest import harvesting, tasks
from portal.harvest.models import Repository
from portal.ingest.keyed import Changes, put_records
from portal.operations.consistency import find_problems
from tests.portal.imports.servers import OaiRepository, serving
from tests.support.catalogue import invented, titled_edges, work_of


def described(number, **fields):
    return {"title": invented(number)["title"], "creator": f"Author{'x' * number}, A.", "date": 2000 + number} | fields


@pytest.fixture
def repository(network, monkeypatch):
    monkeypatch.setattr(harvesting, "LIMITS", Limits(interval=0))
    repository = OaiRepository()
    for number in range(5):
        repository.put(number, described(number))
    repository.today = "2024-03-20"
    with serving(repository) as server:
        repository.url, repository.requests = f"http://repo.test:{server.server_port}/oai", server.requests
        yield repository


def held():
    return set(Work.objects.public().filter(held=True).values_list("title", flat=True))


def titles(*numbers):
    return {invented(number)["title"] for number in numbers}


def test_a_second_harvest_takes_only_changes_and_deletions(repository, command):
    assert "5 added" in command("harvest", f"{repository.url}?verb=Identify", "--set", "shore")
    assert repository.requests[0].query == {"verb": "ListRecords", "metadataPrefix": "oai_dc", "set": "shore"}
    assert repository.requests[1].query == {"verb": "ListRecords", "resumptionToken": "&+2"}
    changed = work_of(invented(1))

    repository.put(1, described(1, date=1999))
    repository.put(2, None)
    repository.put(7, described(7))
    assert "1 added, 1 changed, 1 deleted" in command("harvest")
    assert repository.requests[3].query["from"] == "2024-03-19"
    assert held() == titles(0, 1, 3, 4, 7)
    assert Work.objects.get(id=changed.id).year == 1999

    files = Source.objects.count()
    assert "0 added, 0 changed, 0 deleted" in command("harvest", "--everything")
    command("reread")
    assert (Source.objects.count(), held()) == (files, titles(0, 1, 3, 4, 7))


def test_an_outage_loses_nothing_and_an_expired_token_starts_again(repository, command):
    repository.mishaps = {2: (500, {}, b""), 3: "badResumptionToken"}
    assert "status 500" in command("harvest", repository.url, status=1)
    assert held() == titles(0, 1)
    assert "5 added" in command("harvest")
    assert "resumptionToken" in repository.requests[2].query
    assert Mention.objects.count() == 5


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [((200, {}, b"<!doctype html><html><br></html>"), "does not answer as"), ("cannotDisseminateFormat", "refused")],
)
def test_a_wrong_address_or_format_is_explained(repository, command, mishap, cause):
    repository.mishaps[1] = mishap
    assert cause in command("harvest", repository.url, status=1)


def test_a_bad_record_is_named_and_a_repeating_page_ends_the_harvest(repository, command):
    repository.put(0, {"date": 2001})
    page = repository(type("Request", (), {"query": {}}))
    repository.mishaps = dict.fromkeys(range(100), page)
    printed = command("harvest", repository.url, status=1)
    assert "oai:shore:0: This record has no title" in printed
    assert "same page" in printed
    assert held() == titles(1)


def test_the_schedule_and_retry_after(repository, librarian, settings, monkeypatch):
    monkeypatch.setattr(tasks, "PAGES_AT_ONCE", 1)
    repository.mishaps[2] = (503, {"Retry-After": "3600"}, b"")
    page = f"/add/{Collection.objects.create(name='Shores').id}/harvest/"
    assert "not to be disturbed" in librarian.post(page, {"url": repository.url, "every_days": 7}, follow=True).text
    tasks.harvest_due()
    assert repository.asked == 2

    def time_passes():
        for schedule in (settings.HOME / "fetching").iterdir():
            schedule.unlink()
        Repository.objects.update(due_at=timezone.now())
        tasks.harvest_due()

    time_passes()
    assert held() == titles(*range(5))
    assert Repository.objects.get().due_at > timezone.now() + timedelta(days=6)
    repository.put(0, None)
    time_passes()
    assert "Deleted: 1." in librarian.get(page).text


def test_only_librarians_harvest(reader):
    page = f"/add/{Collection.objects.create(name='Shores').id}/harvest/"
    assert reader.post(page, {"every_days": 0}).status_code == 403


def test_keyed_records_replace_their_earlier_versions(library):
    collection = Collection.objects.create(name="Shores")
    citing, first, second = map(invented, range(3))

    def put(record):
        changes = put_records(collection, "batch", {"key" * 1000: record})
        include_waiting()
        catch_up()
        assert list(find_problems()) == []
        return changes, {cited for _, cited in titled_edges()}

    assert put(None) == (Changes(), set())
    assert put(citing | {"references": [first]}) == (Changes(added=1), titles(1))
    work = work_of(citing).id
    assert put(citing | {"references": [second]}) == (Changes(changed=1), titles(2))
    assert put(None) == (Changes(deleted=1), set())
    assert put(citing | {"references": [second]}) == (Changes(changed=1), titles(2))
    assert work_of(citing).id == work
    put(invented(9))
    assert held() == titles(9)
    assert work_of(invented(9)).id != work

    Mention.objects.update(removed=True)  # by a librarian, which no harvest undoes
    for record in (None, invented(9)):
        put_records(collection, "batch", {"key" * 1000: record})
    assert Mention.objects.get().removed
