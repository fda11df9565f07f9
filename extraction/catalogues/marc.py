"""MARC records in ISO 2709 files and in MARCXML."""

import logging
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path

import pymarc
from lxml.etree import _Element as Element
from pymarc.exceptions import BadSubfieldCodeWarning, PymarcException

from extraction.catalogues.entries import Entry, Fields, entry_at
from extraction.catalogues.marc_fields import from_marc
from extraction.catalogues.text_files import BLOCK, MAX_RECORD
from extraction.catalogues.values import BadRecord, text
from extraction.encoding import encoding_of, is_utf8
from extraction.errors import UnreadableFile

logging.getLogger("pymarc").setLevel(logging.ERROR)
warnings.simplefilter("ignore", BadSubfieldCodeWarning)

END_OF_RECORD = b"\x1d"
SHARED_BY_VOLUMES = ("author", "editor", "publisher", "publisher-place")
MARC_8 = "iso8859-1"  # pymarc's name for it
RUSSIAN_WORD = re.compile(rb"[\x80-\xff]{4,}")  # MARC-8 has such bytes too, but for single accents


def read_marc(path: Path) -> Iterator[Entry]:
    @cache
    def code_page() -> str:
        """Records often misstate their encoding, so it is told from the text of many."""
        legacy = islice((data for data in _records(path) if not is_utf8(data)), 300)
        words = RUSSIAN_WORD.findall(b"".join(legacy))
        return encoding_of(b" ".join(words)) if words else MARC_8

    def parsed(data: bytes) -> pymarc.Record:
        escaped = b"\x1b" in data and data[9:10] != b"a"
        return _parsed(data, MARC_8 if escaped else "utf-8" if is_utf8(data) else code_page())

    @cache
    def sets() -> dict[str, Fields]:
        """UNIMARC gives the authors and publisher of a work in volumes once, in a record of its own."""
        found = {}
        for data in _records(path):
            with suppress(BadRecord):
                if data[8:9] != b"2":  # the level of a volume
                    fields = from_marc(parsed(data))
                    found[text(fields["id"])] = {name: fields.get(name) for name in SHARED_BY_VOLUMES}
        return found

    def convert(data: bytes) -> Fields:
        fields = from_marc(parsed(data))
        whole = sets().get(fields["set"], {}) if fields.get("set") else {}
        return fields | {name: value for name, value in whole.items() if not fields.get(name)}

    for number, data in enumerate(_records(path), 1):
        yield entry_at(f"record {number}", convert, data)


def _records(path: Path) -> Iterator[bytes]:
    """Split at terminators, not by stated lengths, so that a damaged record does not take the next ones with it."""
    rest = b""
    with path.open("rb") as file:
        while block := file.read(BLOCK):
            *whole, rest = (rest + block).split(END_OF_RECORD)
            yield from (data.lstrip() + END_OF_RECORD for data in whole if data.strip())
            if len(rest) > MAX_RECORD:
                raise UnreadableFile("This is not a MARC file in ISO 2709 form.")
    if rest.strip(b" \r\n\0\x1a"):
        yield rest.lstrip()


def _parsed(data: bytes, encoding: str) -> pymarc.Record:
    try:
        # Leader position 9 is blanked, or pymarc would trust it over the encoding given.
        record = pymarc.Record(data[:9] + b" " + data[10:], file_encoding=encoding, hide_utf8_warnings=True)
    except (PymarcException, ValueError) as error:
        raise BadRecord("This MARC record is damaged or cut short.") from error
    if encoding == MARC_8 and "245" not in record and not data.isascii():
        raise BadRecord("This UNIMARC record is in an unsupported character set. Export it as UTF-8.")
    return record


def from_marcxml(element: Element) -> Fields:
    record = pymarc.Record(leader=element.findtext("{*}leader", "").ljust(24)[:24])
    for field in element.iterfind("{*}controlfield"):
        record.add_field(pymarc.Field(field.get("tag", ""), data=field.text or ""))
    for field in element.iterfind("{*}datafield"):
        indicators = pymarc.Indicators(field.get("ind1", " "), field.get("ind2", " "))
        subfields = [pymarc.Subfield(part.get("code", ""), part.text or "") for part in field.iterfind("{*}subfield")]
        record.add_field(pymarc.Field(field.get("tag", ""), indicators, subfields))
    return from_marc(record)
