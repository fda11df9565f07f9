"""File -> lines."""

from pathlib import Path

from extraction.errors import UnreadableFile
from extraction.lines import Line
from extraction.reading.pdf import read_pdf
from extraction.reading.text import read_text

READERS = {".pdf": read_pdf, ".txt": read_text, ".md": read_text}
SUFFIXES = frozenset(READERS)
MAX_FILE_BYTES = 500 << 20


def read(path: Path, warnings: list[str] | None = None) -> list[Line]:
    """The lines of a document, in reading order."""
    reader = READERS.get(path.suffix.lower())
    if reader is None:
        raise UnreadableFile(f"This kind of file is not supported. Use one of: {', '.join(sorted(SUFFIXES))}.")
    try:
        if path.stat().st_size == 0:
            raise UnreadableFile("This file is empty.")
        if path.stat().st_size > MAX_FILE_BYTES:
            raise UnreadableFile(f"This file is larger than {MAX_FILE_BYTES >> 20} MB. Split it.")
        lines = reader(path)
    except OSError as error:
        raise UnreadableFile(f"{error.strerror}.") from error
    if not lines:
        raise UnreadableFile("This file has no text.")
    return lines
