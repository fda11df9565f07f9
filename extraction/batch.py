"""Extracts files on every core, in child processes, so that a file which crashes or hangs a reader fails alone."""

import contextlib
import gc
import os
import resource
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.connection import Connection, Pipe, wait
from pathlib import Path

from extraction.errors import UnreadableFile
from extraction.pipeline import Extraction, extract, load_models

CPU_SECONDS = 300  # for one file. OCR and converters run as other programs, each call with a limit of its own.
WALL_SECONDS = 6 * 3600
MEMORY_BYTES = 4 << 30

Job = Callable[[Path], Extraction]
Outcome = Extraction | UnreadableFile


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os.killpg(0, signal.SIGKILL)


def _attempt(job: Job, path: Path) -> Outcome:
    try:
        return job(path)
    except UnreadableFile as error:
        return error
    except MemoryError:
        return UnreadableFile(f"Reading this file needs more than {MEMORY_BYTES >> 30} GB of memory. Split it.")
    except Exception as error:
        return UnreadableFile(f"Extraction failed on this file: {error!r}.")


def _serve(job: Job, pipe: Connection, parent: int, cpu_seconds: float) -> None:
    os.setpgrp()  # the programs that it starts end with it
    signal.signal(signal.SIGPROF, signal.SIG_DFL)
    threading.Thread(target=_end_with, args=[parent], daemon=True).start()
    with contextlib.suppress(ValueError):  # a lower limit is in force
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    gc.freeze()
    gc.set_threshold(100_000)
    while True:
        path = pipe.recv()
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds)  # its signal ends the process even inside C code
        pipe.send(_attempt(job, path))


class Worker:
    """Forked by hand: multiprocessing refuses to start a child from a Celery worker."""

    def __init__(self, job: Job, cpu_seconds: float) -> None:
        self.pipe, own_end = Pipe()
        parent = os.getpid()
        self.pid = os.fork()
        if not self.pid:
            try:
                _serve(job, own_end, parent, cpu_seconds)
            finally:
                os._exit(1)
        own_end.close()

    def begin(self, index: int, path: Path, seconds: float) -> None:
        self.index, self.deadline = index, time.monotonic() + seconds
        self.pipe.send(path)

    def outcome(self) -> Outcome:
        if answered := self.pipe.poll():
            with contextlib.suppress(EOFError, OSError):
                return self.pipe.recv()
        if self.stop() == -signal.SIGPROF or not answered:
            return UnreadableFile("Reading this file took too long and was stopped. It is probably damaged.")
        return UnreadableFile("This file crashed the reader. It is probably damaged.")

    def stop(self) -> int:
        """Ends the process and gives its exit code."""
        if self.pipe.closed:
            return 0
        self.pipe.close()
        for kill in (os.kill, os.killpg):
            with contextlib.suppress(ProcessLookupError, PermissionError):
                kill(self.pid, signal.SIGKILL)
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])


def extract_many(
    paths: Sequence[Path], job: Job = extract, cpu_seconds: float = CPU_SECONDS, wall_seconds: float = WALL_SECONDS
) -> Iterator[Outcome]:
    """Each file's extraction, or the cause of its failure, in the order of the paths."""
    load_models()
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    idle: list[Worker] = []
    busy: list[Worker] = []
    outcomes: dict[int, Outcome] = {}
    begun = 0
    try:
        for wanted in range(len(paths)):
            while wanted not in outcomes:
                while begun < len(paths) and len(busy) < cores:
                    busy.append(idle.pop() if idle else Worker(job, cpu_seconds))
                    busy[-1].begin(begun, paths[begun], wall_seconds)
                    begun += 1
                ready = wait([worker.pipe for worker in busy], min(w.deadline for w in busy) - time.monotonic())
                for worker in [w for w in busy if w.pipe in ready or w.deadline <= time.monotonic()]:
                    outcomes[worker.index] = worker.outcome()
                    busy.remove(worker)
                    if not worker.pipe.closed:
                        idle.append(worker)
            yield outcomes.pop(wanted)
    finally:
        for worker in (*idle, *busy):
            worker.stop()
