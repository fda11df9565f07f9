"""Input and output of the commands: results to standard output, all else to standard error."""

import sys
from collections.abc import Iterable, Iterator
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


def print_json_lines(rows: Iterable[object]) -> None:
    sys.stdout.buffer.writelines(orjson.dumps(row, option=orjson.OPT_APPEND_NEWLINE) for row in rows)


def print_problem(name: object, cause: object) -> None:
    print(f"{name}: {cause}", file=sys.stderr)


def read_entries(name: str) -> Iterator["Entry"]:
    """The records of a file in any catalogue format, or of standard input for "-"."""
    from extraction.catalogues import read_records  # most commands never need its readers

    if name != "-":
        yield from read_records(Path(name))
        return
    with NamedTemporaryFile() as copy:  # telling the format takes a pass of its own
        copy.write(read_bytes(name))
        copy.flush()
        yield from read_records(Path(copy.name))
