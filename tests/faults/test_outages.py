"""The database, the index or the queue stops in the middle of a batch, and comes back."""

import os
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing, contextmanager

import pytest
import requests

from tests.faults.library import settle, upload
from tests.support.installation import Installation, wait_until
from tests.support.servers import SERVERS

pytestmark = pytest.mark.faults

PARTS = {"database": "DATABASE_URL", "index": "ELASTICSEARCH_URL", "queue": "CELERY_BROKER_URL"}
OUTAGE_SECONDS = 8


@contextmanager
def mid_batch(installation, server, session, files):
    """A worker that has begun on the files, and has not finished."""
    assert all(upload(server, session, files))
    with installation.start("worker", "--processes=1") as worker:
        try:
            deadline = time.monotonic() + 180
            while "Linking" not in session.get(f"{server.url}/add/1/progress/").text:
                assert time.monotonic() < deadline, "no file was seen on its way in"
                time.sleep(0.05)
            yield
            assert worker.poll() is None
        finally:
            worker.terminate()


@pytest.mark.parametrize("part", PARTS)
def test_a_server_is_killed_and_started_again(undisturbed, tmp_path, monkeypatch, part):
    if PARTS[part] not in os.environ:
        pytest.skip("this part is embedded")
    heartbeat = tmp_path / "heartbeat"
    monkeypatch.setenv("CITARIUM_WORKER_HEARTBEAT", str(heartbeat))
    with SERVERS[PARTS[part]]() as own:  # other tests are using the environment's
        own.await_ready()
        monkeypatch.setenv(PARTS[part], own.url)
        with Installation(tmp_path / "home") as installation:
            installation.run("ingest", undisturbed.files[0], "--collection", "Papers")
            with installation.serving("--no-worker") as server:
                session, later = server.administrator(), undisturbed.files[12:]
                with mid_batch(installation, server, session, undisturbed.files[1:12]):
                    own.stop()
                    try:
                        check_during_outage(installation, server, part, later[0])
                        accepted = part != "database" and all(upload(server, session, later))
                        time.sleep(OUTAGE_SECONDS)
                        wait_until(lambda: heartbeat.exists() == (part != "queue"))
                    finally:
                        own.start()
                        own.await_ready()
                    assert accepted or (part == "database" and all(upload(server, session, later)))
                    settle(installation, undisturbed)
                    assert heartbeat.exists()
                    assert requests.get(f"{server.url}/healthz").status_code == 200


def check_during_outage(installation, server, part, file):
    health = requests.get(f"{server.url}/healthz")
    assert (health.status_code, health.json()) == (503, dict.fromkeys(PARTS, "ok") | {part: "down"})
    work, search = (requests.get(f"{server.url}/{path}") for path in ("works/1/", "search/?q=study"))
    expected = {"database": (500, 500), "index": (200, 503), "queue": (200, 200)}
    assert (work.status_code, search.status_code) == expected[part]
    assert "Citarium" in work.text
    if part != "queue":  # which the command does not use
        errors = installation.run("ingest", file, "--collection", "Papers", status=1).stderr
        assert f"The {part} failed" in errors and "Traceback" not in errors


@contextmanager
def embedded_outage(home, part):
    """The embedded parts cannot stop, but their files can be lost, or held by another program."""
    if part == "index":
        shutil.rmtree(home / "indexes", ignore_errors=True)
        yield
        return
    name, statement = {
        "database": ("library.sqlite3", "SELECT 1"),
        "queue": ("queue.sqlite3", "DELETE FROM kombu_message"),
    }[part]
    with closing(sqlite3.connect(home / name, timeout=60)) as database, database:
        database.execute("BEGIN IMMEDIATE")
        database.execute(statement)
        yield


@pytest.mark.parametrize("part", PARTS)
def test_an_embedded_part_is_lost_or_held(installation, undisturbed, part):
    if PARTS[part] in os.environ:
        pytest.skip("this part is a server")
    with installation.serving("--no-worker") as server:
        session = server.administrator()
        with mid_batch(installation, server, session, undisturbed.files[:12]):
            with embedded_outage(installation.home, part):
                time.sleep(OUTAGE_SECONDS)
            assert all(upload(server, session, undisturbed.files[12:]))
            settle(installation, undisturbed)


def test_search_answers_throughout_a_reindex(installation, undisturbed):
    installation.run("ingest", *undisturbed.files[:4])
    with installation.serving("--no-worker") as server:
        address = f"{server.url}/api/search?q={installation.works()[0]['title']}"
        found = requests.get(address).json()["total"]
        assert found
        with installation.start("reindex", stdout=subprocess.DEVNULL) as reindex:
            while reindex.poll() is None:
                assert requests.get(address).json().get("total") == found
        assert (reindex.returncode, requests.get(address).json()["total"]) == (0, found)


def test_a_backup_taken_during_an_ingest_restores_whole(installation, undisturbed, tmp_path):
    backup = tmp_path / "library.zip"
    with (
        installation.serving("--no-worker") as server,
        mid_batch(installation, server, server.administrator(), undisturbed.files),
    ):
        installation.run("backup", backup)
    with Installation(tmp_path / "restored") as restored:
        restored.run("restore", backup)
        with restored.serving(first_time=False):
            settle(restored, undisturbed)
