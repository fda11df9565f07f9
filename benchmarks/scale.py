"""Throughput, memory, disk and link accuracy of `ingest`, and the cost of one more paper afterwards.

    CITARIUM_HOME=NEW_FOLDER python -m benchmarks.scale pool.jsonl.gz INPUTS [--works 230000]

It runs on whichever stack the environment names, and prints one line of JSON for `benchmarks.scale_plots`.
The generated input is kept under INPUTS for the next run.
"""

import argparse
import os
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor, wait
from contextlib import suppress
from io import StringIO
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import orjson
import psutil
import requests
from django.conf import settings
from django.core.management import call_command
from django.db import connection

from benchmarks.costs import CITARIUM, Cost, cost_of
from benchmarks.scale_input import write_input
from portal.cli import load_django
from portal.tuning import tune_process

WATCH_SECONDS = 10


def watched_ingest(path: Path) -> tuple[Cost, list[tuple[int, int, int]]]:
    """Its cost, with the memory of all its processes, and rows of seconds, mentions stored and mentions linked."""
    from portal.catalogue.models import Mention

    started, timeline = time.monotonic(), [(0, 0, 0)]
    megabytes = 0.0
    with ThreadPoolExecutor() as threads:
        ingest = threads.submit(cost_of, *CITARIUM, "ingest", path)
        while not ingest.done():
            wait([ingest], WATCH_SECONDS)
            with suppress(psutil.NoSuchProcess):
                processes = psutil.Process().children(recursive=True)
                megabytes = max(megabytes, sum(process.memory_info().rss for process in processes) / 2**20)
            waiting, stored = Mention.objects.filter(work=None).count(), Mention.objects.count()
            timeline.append((round(time.monotonic() - started), stored, stored - waiting))
    cost = ingest.result()
    return cost._replace(megabytes=max(megabytes, cost.megabytes)), timeline


def accuracy(targets: list[int]) -> dict[str, float]:
    """The shares of references in the work of the record that they were printed from, and in another record's."""
    from portal.catalogue.models import Mention

    work_of = dict(Mention.objects.describing().values_list("position", "work"))
    references = Mention.objects.exclude(cited_in=None).order_by("cited_in__position", "position")
    pairs = list(zip(references.values_list("work", flat=True), map(work_of.get, targets), strict=True))
    held = set(work_of.values())
    right = sum(work == wanted for work, wanted in pairs)
    wrong = sum(work != wanted and work in held for work, wanted in pairs)
    return {"right": right / len(pairs), "wrong": wrong / len(pairs)}


def disk_megabytes() -> float:
    size = sum(path.stat().st_size for path in settings.HOME.rglob("*"))
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_database_size(current_database())")
            size += cursor.fetchone()[0]
    if settings.ELASTICSEARCH_URL:
        indexes = requests.get(f"{settings.ELASTICSEARCH_URL}/citarium-*/_stats/store", timeout=60).json()
        size += indexes["_all"]["primaries"]["store"]["size_in_bytes"]
    return size / 2**20


def one_more_paper(papers: list[Path]) -> dict[str, float]:
    """Median seconds by command, and in a process that has its models loaded, as a worker has."""

    def in_process(paper: Path) -> float:
        started = time.perf_counter()
        call_command("ingest", paper, stdout=StringIO())
        return time.perf_counter() - started

    by_command = [cost_of(*CITARIUM, "ingest", paper).wall for paper in papers[: len(papers) // 2]]
    _loading, *running = map(in_process, papers[len(papers) // 2 :])
    return {"paper_by_command": median(by_command), "paper_in_worker": median(running)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pool", type=Path)
    parser.add_argument("inputs", type=Path)
    parser.add_argument("--works", type=int, default=230_000)
    args = parser.parse_args()
    if not (home := os.environ.get("CITARIUM_HOME")) or any(Path(home).glob("files/*")):
        parser.error("Point CITARIUM_HOME at a new folder.")
    folder = args.inputs / str(args.works)
    if not (folder / "targets.npy").exists():
        with ProcessPoolExecutor(1) as child:  # or this process's memory would count towards the ingest's peak
            child.submit(write_input, args.pool, args.works, folder).result()
    tune_process()
    load_django()
    call_command("migrate", verbosity=0)
    cost, timeline = watched_ingest(folder / "library.jsonl")
    targets = np.load(folder / "targets.npy").tolist()
    figures: dict[str, Any] = {
        "stack": "servers" if settings.ELASTICSEARCH_URL else "embedded",
        "works": args.works,
        "references": len(targets),
        "seconds": cost.wall,
        "cpu_seconds": cost.cpu,
        "peak_mb": cost.megabytes,
        "disk_mb": disk_megabytes(),
        **accuracy(targets),
        **one_more_paper(sorted(folder.glob("*.txt"))),
        "timeline": timeline,
    }
    print(orjson.dumps(figures).decode())


if __name__ == "__main__":
    main()
