"""Linking a backlog on several cores, with the result that one core would give.

Batches go in one at a time and in order. While a process waits for its turn it rehearses its batch against the library
as it is then, so that under the lock it has few pairs left to compare.
"""

import atexit
import multiprocessing
import os
import signal
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from threading import Thread

from portal.cli import load_django
from portal.tuning import tune_process

MOST_PROCESSES = 3  # over a third of the work is done under the lock, so more would only wait


def include_in_turns(batches: Sequence[list[int]], processes: int) -> Iterator[list[int]]:
    """Yield each batch once it is in the graph."""
    spawn = multiprocessing.get_context("spawn")  # neither a database connection nor an open index survives a fork
    with ExitStack() as running:
        linkers = [ProcessPoolExecutor(1, spawn, _start) for _ in range(min(processes, MOST_PROCESSES))]
        for linker, ids in zip(linkers, batches, strict=False):
            running.callback(linker.shutdown, cancel_futures=True)
            linker.submit(_rehearse, ids)
        for turn, ids in enumerate(batches):
            linker = linkers[turn % len(linkers)]
            included = linker.submit(_include, ids)
            if turn + len(linkers) < len(batches):
                linker.submit(_rehearse, batches[turn + len(linkers)])
            included.result()
            yield ids


def _start() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    Thread(target=_end_with_parent, daemon=True).start()
    atexit.register(os._exit, 0)  # freeing the remembered mentions one by one would take seconds
    tune_process()
    load_django()
    from portal.catalogue.loading import remember_mentions

    remember_mentions()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _rehearse(ids: list[int]) -> None:
    from portal.catalogue.inclusion import rehearse_batch  # models can be imported only after `_start`

    rehearse_batch(ids)


def _include(ids: list[int]) -> None:
    from portal.catalogue.inclusion import include_batch

    include_batch(ids)
