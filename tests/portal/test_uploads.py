import os
import shutil
import signal
from contextlib import nullcontext
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from extraction import isolation, pipeline, reading
from extraction.reading import programs
from portal.api.models import Token
from portal.catalogue.models import Collection, Source, Standing, Work
from portal.ingest import storing, tasks
from portal.ingest.reading import read_sources
from portal.ingest.sample import SAMPLE_NAME
from tests.support.catalogue import titled_edges
from tests.support.papers import CRABS, TIDES, make_pdf, papers


def upload(client, files, collection="Shores"):
    address = client.post("/add/", {"name": collection}).url
    files = [SimpleUploadedFile(name, content) for name, content in files.items()]
    return client.post(address, {"files": files}, follow=True).text


def test_each_bad_file_is_explained_and_the_rest_go_in(librarian):
    bad = {
        "cut.pdf": papers()["tides.pdf"][:300],
        "locked.pdf": make_pdf("Secret", "A. Nobody", "", [], encrypt="password"),
        "empty.pdf": b"",
        "song.mp3": b"ID3\x00\x01\x02",
    }
    shown = upload(librarian, bad | papers())
    errors = dict(Source.objects.filter(state="failed").values_list("uploads__name", "error"))
    assert errors.keys() == bad.keys()
    assert len(set(errors.values())) == len(bad)
    assert "password" in errors["locked.pdf"]
    assert "empty" in errors["empty.pdf"]
    assert "Catalogued: 3. Failed: 4." in shown
    assert (CRABS, TIDES) in titled_edges()


def test_a_file_that_hangs_crashes_or_exhausts_a_reader_fails_alone(librarian, monkeypatch):
    def read(path, warnings):
        if path.read_bytes() == b"crash":
            os.kill(os.getpid(), signal.SIGKILL)
        if path.read_bytes() == b"swell":
            bytearray(isolation.MEMORY_BYTES)
        return reading.read(path, warnings)

    monkeypatch.setattr(pipeline, "read", read)
    monkeypatch.setattr(programs, "SECONDS", 0.5)
    files = {"crash.txt": b"crash", "swell.txt": b"swell", "endless.ps": b"%!PS\n{} loop\n"}
    assert "Catalogued: 1. Failed: 3." in upload(librarian, files | {"tides.pdf": papers()["tides.pdf"]})
    errors = dict(Source.objects.values_list("uploads__name", "error"))
    assert "crashed the reader" in errors["crash.txt"]
    assert "more than 4 GB of memory" in errors["swell.txt"]
    assert ("did not finish" if shutil.which("gs") else "Install") in errors["endless.ps"]


def test_an_upload_does_not_wait_for_a_queue_that_is_down(monkeypatch):
    tried = []
    monkeypatch.setattr(tasks, "enqueue", lambda task, source: tried.append(source))
    tasks.queue_reading([1, 2, 3])
    assert tried == [1]


def test_the_same_file_is_stored_and_counted_once(librarian, settings):
    upload(librarian, papers())
    before = list(Work.objects.values_list("id", "citation_count").order_by("id"))
    upload(librarian, papers())
    assert "had this file already" in upload(librarian, {"copy.pdf": papers()["crabs.pdf"]}, "Another")
    assert list(Work.objects.values_list("id", "citation_count").order_by("id")) == before
    assert len(list((settings.HOME / "files").glob("*/*"))) == 3


def test_a_file_that_failed_under_a_wrong_name_is_read_under_the_right_one(librarian):
    text = b"Notes on gravel\n\nAnna Marlowby\n\nThe gravel moved.\n"
    assert "Failed: 1" in upload(librarian, {"notes.mp3": text})
    upload(librarian, {"notes.txt": text})
    assert Source.objects.get().state == "done"


def test_a_file_past_the_limit_is_refused_by_name(librarian, monkeypatch):
    monkeypatch.setattr(storing, "MAX_FILE_BYTES", 1 << 20)
    assert "big.pdf: The file is larger than the limit of 1 MB" in upload(librarian, {"big.pdf": bytes(2 << 20)})
    assert not Source.objects.exists()


def test_the_sweep_resumes_a_file_whose_task_was_lost_and_tasks_can_run_twice(library):
    content = SimpleUploadedFile("crabs.pdf", papers()["crabs.pdf"])
    source = storing.store_file(Collection.objects.create(name="Shores"), "crabs.pdf", content).source
    tasks.sweep()
    tasks.read(source.id)
    tasks.link()
    assert (source.mentions.count(), len(titled_edges())) == (4, 3)


def test_the_log_names_the_file_and_the_stage_of_a_failure(librarian, monkeypatch, caplog):
    monkeypatch.setattr(storing, "MAX_FILE_BYTES", 10)
    upload(librarian, {"big.pdf": bytes(11), "cut.pdf": b"%PDF-"})
    assert "Storing big.pdf failed" in caplog.text
    assert "Reading cut.pdf" in caplog.text


def test_a_worker_does_not_wait_while_another_links(library, monkeypatch):
    """The one that links takes on the file that was read meanwhile."""
    shores, files = Collection.objects.create(name="Shores"), papers()
    first, second = (storing.store_file(shores, name, BytesIO(files[name])).source for name in list(files)[:2])
    list(read_sources([first.id]))
    monkeypatch.setattr(tasks, "catch_up", lambda background=True: list(read_sources([second.id])))
    with monkeypatch.context() as busy:
        busy.setattr(tasks, "lock", lambda name, wait: nullcontext(False))
        tasks.link()
    assert not Source.objects.filter(state="done").exists()
    tasks.link()
    assert Source.objects.filter(state="done").count() == 2


def test_an_upload_is_never_served_as_active_content(librarian):
    upload(librarian, {"page.html": b"<html><script>alert(1)</script><p>Notes on gravel"})
    reply = librarian.get(f"/files/{Source.objects.get().uploads.get().id}/")
    assert (reply["Content-Type"], reply["X-Content-Type-Options"]) == ("application/octet-stream", "nosniff")
    assert reply["Content-Disposition"].startswith("attachment")
    assert "default-src 'self'" in reply["Content-Security-Policy"]
    assert "unsafe" not in reply["Content-Security-Policy"]


def test_only_librarians_upload(client, reader):
    assert client.post("/add/", {"name": "Mine"}).url.startswith("/sign-in/")
    assert reader.post("/add/", {"name": "Mine"}).status_code == 403
    assert not Collection.objects.exists()


def test_a_removed_collection_is_refused_at_every_way_in(librarian):
    Collection.objects.create(name=SAMPLE_NAME, standing=Standing.WITHDRAWN)
    cause = "A removed collection has this name"
    assert cause in librarian.post("/add/", {"name": SAMPLE_NAME}).text
    assert cause in librarian.post("/add/sample/", follow=True).text
    sent = {"collection": f" {SAMPLE_NAME}", "files": SimpleUploadedFile("a.txt", b"text")}
    reply = librarian.post("/api/uploads", sent, headers={"Authorization": f"Bearer {Token.issue(librarian.user, '')}"})
    assert (reply.status_code, cause in reply.json()["detail"]) == (400, True)
    with pytest.raises(CommandError, match=cause):
        call_command("ingest", "a.txt", collection=SAMPLE_NAME)
    assert not Source.objects.exists()


def test_the_sample_papers_cite_each_other_across_languages(librarian):
    assert "invented papers" in librarian.get("/").text
    librarian.post("/add/sample/")
    held = Work.objects.filter(held=True).order_by("-citation_count")
    assert [work.citation_count for work in held] == [4, 3, 2, 1, 0]
    assert held[1].title == "Мхи на черепичных крышах северных городов"
