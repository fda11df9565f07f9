"""Input and output of the commands: results to standard output, all else to standard error."""

import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import TYPE_CHECKING

import orjson

from extraction.errors import UnreadableFile

if TYPE_CHECKING:
    from extraction.catalogues import Entry


def read_bytes(name: str) -> bytes:
    """The content of a file, or of standard input for "-"."""
    try:
        return sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    except OSError as error:
        raise UnreadableFile(f"{error.strerror}.") from error


@contextmanager
def on_disk(name: str, suffix: str = "") -> Iterator[Path]:
    """The file, or a copy of standard input ("-") or of a pipe: telling a format takes a pass of its own."""
    if name != "-" and not _is_pipe(name):
        yield Path(name)
        return
    with (
        nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as piped,
        NamedTemporaryFile(suffix=suffix) as copy,
    ):
        shutil.copyfileobj(piped, copy)
        copy.flush()
        yield Path(copy.name)


def _is_pipe(name: str) -> bool:
    try:
        return Path(name).is_fifo()
    except OSError as error:
        raise UnreadableFile(f"{error.strerror}.") from error


def print_json_lines(rows: Iterable[object]) -> None:
    sys.stdout.buffer.writelines(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE) for row in rows)


def print_problem(name: object, cause: object) -> None:
    print(f"{name}: {cause}", file=sys.stderr)


def read_entries(name: str) -> Iterator["Entry"]:
    """The records of a file in any catalogue format, or of standard input for "-"."""
    from extraction.catalogues import read_records  # most commands never need its readers

    with on_disk(name) as path:
        yield from read_records(path)
