"""Child processes with limits of time and memory, so that a file which crashes or hangs a reader fails alone."""

import contextlib
import gc
import os
import resource
import signal
import threading
import time
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection, Pipe
from typing import Generic, TypeVar

from extraction.errors import UnreadableFile

CPU_SECONDS = 300  # for one file. OCR and converters run as other programs, each call with a limit of its own.
WALL_SECONDS = 6 * 3600
MEMORY_BYTES = 4 << 30

Task = TypeVar("Task")
Result = TypeVar("Result")


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(1)
    os.killpg(0, signal.SIGKILL)


def _attempt(job: Callable[[Task], Result], task: Task) -> Result | UnreadableFile:
    try:
        return job(task)
    except UnreadableFile as error:
        return error
    except MemoryError:
        return UnreadableFile(f"Reading this file needs more than {MEMORY_BYTES >> 30} GB of memory. Split it.")
    except Exception as error:
        return UnreadableFile(f"Extraction failed on this file: {error!r}.")


def _serve(job: Callable[[Task], Result], pipe: Connection, parent: int, cpu_seconds: float) -> None:
    os.setpgrp()  # the programs that it starts end with it
    signal.signal(signal.SIGPROF, signal.SIG_DFL)
    threading.Thread(target=_end_with, args=[parent], daemon=True).start()
    with contextlib.suppress(ValueError):  # a lower limit is in force
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    gc.freeze()
    gc.set_threshold(100_000)
    while True:
        task = pipe.recv()
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds)  # its signal ends the process even inside C code
        pipe.send(_attempt(job, task))


class Worker(Generic[Task, Result]):
    """Forked by hand: multiprocessing refuses to start a child from a Celery worker."""

    def __init__(self, job: Callable[[Task], Result], cpu_seconds: float) -> None:
        self.pipe, own_end = Pipe()
        parent = os.getpid()
        self.pid = os.fork()
        if not self.pid:
            try:
                _serve(job, own_end, parent, cpu_seconds)
            finally:
                os._exit(1)
        own_end.close()

    def begin(self, task: Task, seconds: float) -> None:
        self.deadline = time.monotonic() + seconds
        self.pipe.send(task)

    def outcome(self) -> Result | UnreadableFile:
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


def isolated(items: Iterator[Result]) -> Iterator[Result]:
    """Run an iterator that has not begun in a child, one item ahead. The time limits apply to each item."""
    worker: Worker[None, Result | None] = Worker(lambda _: next(items, None), CPU_SECONDS)
    try:
        worker.begin(None, WALL_SECONDS)
        while True:
            worker.pipe.poll(WALL_SECONDS)
            item = worker.outcome()
            if item is None:
                return
            if isinstance(item, UnreadableFile):
                raise item
            worker.begin(None, WALL_SECONDS)
            yield item
    finally:
        worker.stop()
