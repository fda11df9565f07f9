"""Extracts files on every core, each in a child process."""

import time
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.connection import wait
from pathlib import Path

from extraction.errors import UnreadableFile
from extraction.isolation import CPU_SECONDS, WALL_SECONDS, Worker, usable_cores
from extraction.pipeline import Extraction, extract, load_models

Job = Callable[[Path], Extraction]
Outcome = Extraction | UnreadableFile


def extract_many(
    paths: Sequence[Path], job: Job = extract, cpu_seconds: float = CPU_SECONDS, wall_seconds: float = WALL_SECONDS
) -> Iterator[Outcome]:
    """Each file's extraction, or the cause of its failure, in the order of the paths."""
    load_models()
    cores = usable_cores()
    idle: list[Worker[Path, Extraction]] = []
    busy: dict[Worker[Path, Extraction], int] = {}
    outcomes: dict[int, Outcome] = {}
    begun = 0
    try:
        for wanted in range(len(paths)):
            while wanted not in outcomes:
                while begun < len(paths) and len(busy) < cores:
                    worker = idle.pop() if idle else Worker(job, cpu_seconds)
                    busy[worker] = begun
                    worker.begin(paths[begun], wall_seconds)
                    begun += 1
                ready = wait([worker.pipe for worker in busy], min(w.deadline for w in busy) - time.monotonic())
                for worker in [w for w in busy if w.pipe in ready or w.deadline <= time.monotonic()]:
                    outcomes[busy[worker]] = worker.outcome()
                    del busy[worker]
                    if not worker.pipe.closed:
                        idle.append(worker)
            yield outcomes.pop(wanted)
    finally:
        for worker in (*idle, *busy):
            worker.stop()
