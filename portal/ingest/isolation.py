"""Reading a file of records in a child process, under the limits of time and memory that documents have."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar, cast

from extraction.batch import CPU_SECONDS, WALL_SECONDS, Job, Worker
from extraction.encoding import encoding_of
from extraction.errors import UnreadableFile

T = TypeVar("T")

AT_ONCE = 500  # the time limits apply to each so many


def isolated(entries: Iterator[T], path: Path) -> Iterator[T]:
    """What an iterator that has not begun yields. Raises UnreadableFile if it hangs or crashes."""
    encoding_of("мох".encode())  # loads its models once, instead of in each child
    worker = Worker(cast(Job, lambda _path: list(islice(entries, AT_ONCE))), CPU_SECONDS)
    try:
        worker.begin(0, path, WALL_SECONDS)
        while True:
            worker.pipe.poll(WALL_SECONDS)
            chunk: Any = worker.outcome()
            if isinstance(chunk, UnreadableFile):
                raise chunk
            if len(chunk) < AT_ONCE:
                yield from chunk
                return
            worker.begin(0, path, WALL_SECONDS)  # it reads on while these are stored
            yield from chunk
    finally:
        worker.stop()
