"""Text files of any size, a line at a time."""

from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from extraction.encoding import encoding_of
from extraction.errors import UnreadableFile

BLOCK = 1 << 18
MAX_RECORD = 16 << 20  # characters in one line or record
TOO_LONG = f"A line or record is longer than the limit of {MAX_RECORD >> 20} MB."


def _sample(path: Path) -> bytes:
    """The first lines that are not ASCII. They may come after megabytes of English."""
    sample = bytearray()
    with path.open("rb") as file:
        while len(sample) < BLOCK and (line := file.readline(BLOCK)):
            if not line.isascii():
                sample += line
    return bytes(sample)


def open_text(path: Path) -> TextIO:
    """A byte that does not decode becomes a surrogate, which fails only the record that has it."""
    return path.open(encoding=encoding_of(_sample(path)), errors="surrogateescape")


def lines_of(path: Path) -> Iterator[str]:
    with open_text(path) as file:
        while line := file.readline(MAX_RECORD):
            if len(line) == MAX_RECORD:
                raise UnreadableFile(TOO_LONG)
            yield line.lstrip("\ufeff")  # joined files keep their byte order marks
