"""Input and output of the commands: results to standard output, all else to standard error."""

import sys
from collections.abc import Iterable
from pathlib import Path

import orjson

from extraction.errors import UnreadableFile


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
