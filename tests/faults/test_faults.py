"""After each fault, work resumes, `verify` passes, and the graph is that of an undisturbed run."""

import os
import random
import shutil
import sqlite3
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager, suppress

import psutil
import pytest

from tests.faults.relay import Relay
from tests.support.installation import SERVER_SETTINGS, Installation, wait_until

pytestmark = pytest.mark.faults


def upload(server, session, files):
    address = session.submit(f"{server.url}/add/", name="Papers").url
    return [session.submit(address, files={"files": (file.name, file.read_bytes())}).ok for file in files]


def kill_with_children(process):
    for victim in [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            victim.kill()
    process.wait()


def settle(installation, undisturbed):
    wait_until(lambda: time.sleep(2) or undisturbed.is_matched_by(installation))
    undisturbed.check(installation)


@pytest.mark.parametrize("seed", range(15))
def test_ingest_killed(installation, undisturbed, seed):
    with installation.start("ingest", *undisturbed.files) as process:
        time.sleep(undisturbed.seconds * (seed + random.Random(seed).random()) / 15)
        process.kill()
    installation.run("ingest", *undisturbed.files)
    undisturbed.check(installation)


@pytest.mark.parametrize("seed", range(5))
def test_worker_killed(installation, undisturbed, seed):
    with installation.serving("--no-worker") as server:
        assert all(upload(server, server.administrator(), undisturbed.files))
    worker = installation.start("worker")
    time.sleep(undisturbed.seconds * (0.8 + random.Random(seed).random()))
    kill_with_children(worker)
    with installation.serving(first_time=False):
        settle(installation, undisturbed)


def test_a_killed_server_leaves_no_process_behind(installation):
    with installation.serving() as server:
        server.administrator()
        children = psutil.Process(server.process.pid).children(recursive=True)
        server.process.kill()
        _, alive = psutil.wait_procs(children, timeout=10)
        assert [process for process in alive if process.status() != psutil.STATUS_ZOMBIE] == []


@contextmanager
def embedded_outage(installation, part):
    """The embedded parts cannot stop, but their files can be lost, or held by another program."""
    if part == "ELASTICSEARCH_URL":
        shutil.rmtree(installation.home / "indexes", ignore_errors=True)
        yield
        return
    name, statement = {
        "DATABASE_URL": ("library.sqlite3", "SELECT 1"),
        "CELERY_BROKER_URL": ("queue.sqlite3", "DELETE FROM kombu_message"),
    }[part]
    with closing(sqlite3.connect(installation.home / name, timeout=60)) as database, database:
        database.execute("BEGIN IMMEDIATE")
        database.execute(statement)
        yield


@contextmanager
def server_outage(relay):
    relay.down = True
    yield
    relay.down = False


@pytest.mark.parametrize("part", SERVER_SETTINGS)
def test_a_part_goes_away_mid_batch(installation, undisturbed, part):
    with ExitStack() as stack:
        outage = embedded_outage(installation, part)
        if part in installation.environment:
            relay = stack.enter_context(Relay(installation.environment[part]))
            installation.environment[part] = relay.url
            outage = server_outage(relay)
        server = stack.enter_context(installation.serving())
        session = server.administrator()
        assert all(upload(server, session, undisturbed.files[:10]))
        with outage:
            time.sleep(8)
        assert all(upload(server, session, undisturbed.files[10:]))
        settle(installation, undisturbed)


def test_every_task_delivered_twice(installation, undisturbed):
    with installation.serving("--no-worker") as server:
        assert all(upload(server, server.administrator(), [file for file in undisturbed.files for _ in range(2)]))
    with installation.serving(first_time=False):
        settle(installation, undisturbed)


MERGING = """
from portal.desk import operations
librarian = User.objects.create(username="librarian", is_staff=True)
first, second = Mention.objects.describing().order_by("id").values_list("work", flat=True)[:2]
operations.merge_works(librarian, first, [second])
"""


def test_two_ingests_and_a_merge_at_once(installation, undisturbed, tmp_path):
    with Installation(tmp_path / "in-turn") as in_turn:
        for library in (installation, in_turn):
            library.run("ingest", *undisturbed.files[:2])
        in_turn.run("shell", "--command", MERGING)
        in_turn.run("ingest", *undisturbed.files)
        expected = undisturbed.as_in(in_turn)
    batches = (undisturbed.files[:12], undisturbed.files[:3:-1])
    processes = [installation.start("ingest", *files) for files in batches]
    processes.append(installation.start("shell", "--command", MERGING))
    assert [process.wait() for process in processes] == [0, 0, 0]
    expected.check(installation)


@pytest.mark.parametrize("spare_kilobytes", [20, 300, 900, 1500])
def test_the_disk_fills_up(installation, undisturbed, spare_kilobytes):
    if (
        os.geteuid()
        or subprocess.run(["mount", "-t", "tmpfs", "-o", "size=32m", "tmpfs", installation.home]).returncode
    ):
        pytest.skip("mounting a tmpfs is not permitted")
    try:
        installation.run("verify")
        ballast = installation.home / "ballast"
        ballast.write_bytes(bytes(shutil.disk_usage(installation.home).free - spare_kilobytes * 1024))
        _, errors = installation.start("ingest", *undisturbed.files, stderr=subprocess.PIPE).communicate()
        assert "Traceback" not in errors
        ballast.unlink()
        installation.run("ingest", *undisturbed.files)
        undisturbed.check(installation)
    finally:
        subprocess.run(["umount", installation.home], check=True)
