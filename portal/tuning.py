import gc
import os


def tune_process() -> None:
    """Call it first in every process."""
    # The arrays here are small: a pool of BLAS threads costs more to start than it saves.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A batch makes millions of objects that live to its end. At the default, looking them over takes a fifth of it.
    gc.set_threshold(100_000, 5, 5)
