"""A backlog that the command links in several processes."""

import json
import random
import sys

import pytest

from tests.support.catalogue import invented
from tests.support.installation import CHECKOUT, Installation, wait_until
from tests.support.processes import children_of, has_ended

PROGRAM = """
import sys
sys.path.insert(0, {checkout!r})
from portal.cli import load_django, main
load_django()
from portal.catalogue import batches, inclusion
from portal.ingest import console
batches.BATCH_SIZE = 40
inclusion.LONG_BACKLOG = 3
console.usable_cores = lambda: {cores}
main()
"""


@pytest.fixture
def records(tmp_path):
    chance = random.Random(0)
    papers = [invented(n) | {"references": [invented(chance.randrange(90)) for _ in range(5)]} for n in range(60)]
    for paper in papers:  # a damaged title takes a reference to another batch than its work
        paper["references"][0]["title"] = paper["references"][0]["title"][1:]
    path = tmp_path / "records.jsonl"
    path.write_text("\n".join(map(json.dumps, papers)))
    return path


def library(folder, cores):
    return Installation(folder, (sys.executable, "-c", PROGRAM.format(checkout=str(CHECKOUT), cores=cores)), True)


def test_two_processes_make_the_graph_of_one_and_end_with_the_command(tmp_path, records):
    alone, together = library(tmp_path / "alone", 1), library(tmp_path / "together", 2)
    alone.run("ingest", records)
    with together.start("ingest", records) as ingest:
        wait_until(lambda: len(children_of(ingest.pid, "spawn_main")) == 2)
        orphans = children_of(ingest.pid, "spawn_main")
        ingest.kill()
    wait_until(lambda: all(map(has_ended, orphans)))
    assert together.run("ingest", records).stderr == ""
    together.run("verify")
    assert together.works() == alone.works()
