"""After each fault, work resumes, `verify` passes, and the graph is that of an undisturbed run."""

import os
import random
import shutil
import subprocess
import time
from contextlib import suppress

import psutil
import pytest

from tests.faults.library import settle, upload
from tests.support.installation import Installation, wait_until
from tests.support.processes import has_ended

pytestmark = pytest.mark.faults


def kill_with_children(process):
    for victim in [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]:
        with suppress(psutil.NoSuchProcess):
            victim.kill()
    process.wait()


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
        wait_until(lambda: all(map(has_ended, children)), seconds=20)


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
