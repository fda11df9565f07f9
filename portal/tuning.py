import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager

BACKGROUND_NICENESS = 10


def tune_process() -> None:
    """Call it first in every process."""
    # The arrays here are small: a pool of BLAS threads costs more to start than it saves.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A batch makes millions of objects that live to its end. At the default, looking them over takes a fifth of it.
    gc.set_threshold(100_000, 5, 5)


def yield_to_readers() -> None:
    """Let the web server have the cores first. Call it before any thread starts; child processes inherit it."""
    os.setpriority(os.PRIO_PROCESS, 0, max(os.getpriority(os.PRIO_PROCESS, 0), BACKGROUND_NICENESS))


@contextmanager
def collecting_later() -> Iterator[None]:
    """For one batch of bounded size, most of whose objects are gone when it ends."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
