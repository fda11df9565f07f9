"""Telling a file's format: by its content first, and then by its suffix."""

import pkgutil
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

from extraction.catalogues.entries import Entry
from extraction.catalogues.tables import has_known_header, read_table
from extraction.catalogues.tagged import ENDNOTE, PUBMED, RIS, WEB_OF_SCIENCE
from extraction.errors import UnreadableFile

Reader = Callable[[Path], Iterator[Entry]]


def _on_demand(name: str) -> Reader:
    """A reader whose library is loaded only when its format comes."""
    return lambda path: pkgutil.resolve_name(f"extraction.catalogues.{name}")(path)


read_bibtex = _on_demand("bibtex:read_bibtex")
read_json = _on_demand("json_files:read_json")
read_marc = _on_demand("marc:read_marc")
read_xml = _on_demand("xml_files:read_xml")

HEAD_BYTES = 16 << 10
PREAMBLE = rb"(?:[^\n]*\n){0,8}?[ \t]*"  # databases put a few lines about themselves first
XML_ROOTS = rb"OAI-PMH|collection|records?|xml|resources?|crossref\w*|doi_batch|doi_records?|dc|searchRetrieveResponse"
SIGNATURES: list[tuple[bytes, Reader]] = [
    (rb"\d{5}[a-z ].{4}[\d ]{2}\d{5}.{7}(?:\w{3}\d{9})+[\x1e\n]", read_marc),
    (rb'(?:\[\s*)?\{\s*"', read_json),
    (rb"(?>(?:<\?.*?\?>\s*|<!--.*?-->\s*|<!DOCTYPE[^>]*>\s*)*)<(?:[\w-]+:)?(?:%s)[\s>]" % XML_ROOTS, read_xml),
    (PREAMBLE + rb"TY {1,2}- ", RIS.read),
    (PREAMBLE + rb"PMID- ?\d", PUBMED.read),
    (rb"FN [^\n]*\nVR |PT [A-Z]\n", WEB_OF_SCIENCE.read),
    (rb"%0 \w", ENDNOTE.read),
    (rb"(?:%[^\n]*\n\s*)*@\w+\s*[{(]", read_bibtex),
]
SUFFIXES: dict[str, Reader] = {
    **dict.fromkeys((".bib", ".bibtex"), read_bibtex),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), read_json),
    **dict.fromkeys((".mrc", ".marc", ".iso"), read_marc),
    **dict.fromkeys((".xml", ".marcxml"), read_xml),
    **dict.fromkeys((".csv", ".tsv", ".xlsx"), read_table),
    **dict.fromkeys((".isi", ".ciw"), WEB_OF_SCIENCE.read),
    ".ris": RIS.read,
    ".nbib": PUBMED.read,
    ".enw": ENDNOTE.read,
}


def reader_for(path: Path) -> Reader | None:
    """None for a document, and for a file that cannot be opened."""
    try:
        with path.open("rb") as file:
            head = file.read(HEAD_BYTES)
    except OSError:
        return None
    if head.startswith(b"%PDF"):
        return None
    suffix = path.suffix.lower()
    if head.startswith(b"PK\3\4"):
        return read_table if suffix == ".xlsx" or _is_workbook(path) else None
    # The signatures are ASCII, so dropping zeros and byte order marks serves for every encoding.
    head = re.sub(rb"\r\n?", b"\n", head.replace(b"\0", b"")).lstrip(b"\xef\xbb\xbf\xff\xfe \t\n")
    for signature, reader in SIGNATURES:
        if re.match(signature, head, re.DOTALL):
            return reader
    if suffix in (".txt", ""):
        with suppress(UnreadableFile):
            return read_table if has_known_header(path) else None
    return SUFFIXES.get(suffix)


def _is_workbook(path: Path) -> bool:
    with suppress(zipfile.BadZipFile, NotImplementedError, ValueError), zipfile.ZipFile(path) as archive:
        return "xl/workbook.xml" in archive.namelist()
    return False
