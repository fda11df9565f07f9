"""Text files of any size, a line at a time."""

from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from charset_normalizer import from_bytes

from extraction.encoding import ENCODINGS
from extraction.errors import UnreadableFile

BLOCK = 1 << 18
MAX_RECORD = 16 << 20  # characters in one line or record
TOO_LONG = f"A line or record is longer than the limit of {MAX_RECORD >> 20} MB."


def encoding_of(sample: bytes) -> str:
    # Other encodings hardly ever form valid UTF-8, so a stray byte or an unusual script must not outvote it.
    text = sample.decode(errors="replace")
    if text.count("\ufffd") * 5 <= len(text) - len(text.encode("ascii", "ignore")):
        return "utf_8_sig"
    match = from_bytes(sample, cp_isolation=ENCODINGS).best()
    if match is None:
        raise UnreadableFile("This is not text in a known encoding. Save it as UTF-8.")
    return match.encoding


def _telling_block(path: Path) -> bytes:
    """The first whole lines that are not all ASCII."""
    with path.open("rb") as file:
        while block := file.read(BLOCK) + file.readline(MAX_RECORD):
            if not block.isascii():
                return block + b"\0" if file.read(1) == b"\0" and len(block) % 2 else block  # UTF-16's line end
    return b""


def open_text(path: Path) -> TextIO:
    """A byte that does not decode becomes a surrogate, which fails only the record that has it."""
    return path.open(encoding=encoding_of(_telling_block(path)), errors="surrogateescape")


def lines_of(path: Path) -> Iterator[str]:
    with open_text(path) as file:
        while line := file.readline(MAX_RECORD):
            if len(line) == MAX_RECORD:
                raise UnreadableFile(TOO_LONG)
            yield line.lstrip("\ufeff")  # joined files keep their byte order marks
