"""File -> lines."""

import pkgutil
from pathlib import Path

from extraction.errors import UnreadableFile
from extraction.lines import Line

MAX_FILE_BYTES = 500 << 20
MAX_TEXT_BYTES = 50 << 20  # for plain text and HTML, which hold no pictures
MAX_LINES = 500_000
MAX_LINE_LENGTH = 1_000_000  # characters; a whole thesis may come without a line break

# By name, so that a reader's libraries are loaded only when its format comes.
READERS = {
    ".pdf": "pdf:read_pdf",
    ".txt": "text:read_text",
    ".md": "text:read_text",
    ".rtf": "text:read_rtf",
    ".html": "markup:read_html",
    ".htm": "markup:read_html",
    ".xhtml": "markup:read_html",
    ".doc": "markup:read_doc",
    ".docx": "office:read_docx",
    ".odt": "office:read_odt",
    ".ps": "converted:read_postscript",
    ".djvu": "converted:read_djvu",
    ".djv": "converted:read_djvu",
}
SUFFIXES = frozenset(READERS)
SIGNATURES = {b"%PDF-": ".pdf", b"{\\rtf": ".rtf", b"%!PS": ".ps", b"AT&TFORM": ".djvu", b"\xd0\xcf\x11\xe0": ".doc"}


def _format(path: Path) -> str:
    """The suffix that the file should have: a ".doc" is often RTF, HTML or DOCX inside."""
    suffix = path.suffix.lower()
    with path.open("rb") as file:
        start = file.read(100)
    if not start:
        raise UnreadableFile("This file is empty.")
    signed = next((signed for signature, signed in SIGNATURES.items() if start.startswith(signature)), None)
    if signed and (signed != ".doc" or suffix in READERS):
        return signed
    if suffix == ".doc":
        return ".docx" if start.startswith(b"PK") else ".html" if b"<html" in start.lower() else suffix
    if suffix not in READERS:
        raise UnreadableFile(f"This kind of file is not supported. Use one of: {', '.join(sorted(SUFFIXES))}.")
    return suffix


def check_extent(lines: int = 0, longest: int = 0) -> None:
    if lines > MAX_LINES:
        raise UnreadableFile(f"This file has more than {MAX_LINES:,} lines. Split it.")
    if longest > MAX_LINE_LENGTH:
        raise UnreadableFile(f"This file has a line of more than {MAX_LINE_LENGTH:,} characters.")


def read(path: Path, warnings: list[str] | None = None) -> list[Line]:
    """The lines of a document, in reading order. Doubts about them are added to `warnings`."""
    try:
        reader = READERS[_format(path)]
        limit = MAX_TEXT_BYTES if reader.endswith(("read_text", "read_html")) else MAX_FILE_BYTES
        if path.stat().st_size > limit:
            raise UnreadableFile(f"This file is larger than {limit >> 20} MB. Split it.")
        lines = pkgutil.resolve_name(f"{__name__}.{reader}")(path, [] if warnings is None else warnings)
    except OSError as error:
        raise UnreadableFile(f"{error.strerror}.") from error
    if not lines:
        raise UnreadableFile("This file has no text.")
    check_extent(len(lines), max(len(line.text) for line in lines))
    return lines
