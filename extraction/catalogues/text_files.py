"""Text files of any size, a line at a time."""

import re
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

from charset_normalizer import from_bytes

from extraction.errors import UnreadableFile

BLOCK = 1 << 18
MAX_RECORD = 16 << 20  # characters in one line or record
TOO_LONG = f"A line or record is longer than the limit of {MAX_RECORD >> 20} MB."
WESTERN = "cp1252"
RUSSIAN = ["cp1251", "koi8_r", "cp866"]
RUSSIAN_WORD = re.compile(rb"[\x80-\xff]{4,}")  # accented letters come singly


def encoding_of(sample: bytes) -> str:
    # Other encodings hardly ever form valid UTF-8, so a stray byte or an unusual script must not outvote it.
    text = sample.decode(errors="replace")
    if text.count("\ufffd") * 5 <= len(text) - len(text.encode("ascii", "ignore")):
        return "utf_8_sig"
    if sample.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        return "utf_16"
    # Judged as a whole, an English catalogue with a few Russian records would pass for Western European.
    words = RUSSIAN_WORD.findall(sample)
    if not words:
        return WESTERN
    match = from_bytes(b" ".join(words), cp_isolation=RUSSIAN, threshold=1).best()
    if match is None:
        raise UnreadableFile("This is not text in a known encoding. Save it as UTF-8.")
    return match.encoding


def _file_encoding(path: Path) -> str:
    """The first Russian word may come after megabytes of English."""
    with path.open("rb") as file:
        while block := file.read(BLOCK) + file.readline(MAX_RECORD):
            if not block.isascii() and (encoding := encoding_of(block)) != WESTERN:
                return encoding
    return WESTERN


def open_text(path: Path) -> TextIO:
    """A byte that does not decode becomes a surrogate, which fails only the record that has it."""
    return path.open(encoding=_file_encoding(path), errors="surrogateescape")


def lines_of(path: Path) -> Iterator[str]:
    with open_text(path) as file:
        while line := file.readline(MAX_RECORD):
            if len(line) == MAX_RECORD:
                raise UnreadableFile(TOO_LONG)
            yield line.lstrip("\ufeff")  # joined files keep their byte order marks
