"""XML files of records, a record at a time."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO

from lxml import etree
from lxml.etree import _Element as Element

from extraction.catalogues import xml_records
from extraction.catalogues.entries import Entry, Fields, entry_at
from extraction.catalogues.marc import from_marcxml
from extraction.catalogues.text_files import BLOCK
from extraction.catalogues.values import BadRecord
from extraction.errors import UnreadableFile
from extraction.trees import XML_OPTIONS, local_name

MAX_ELEMENTS = 500_000  # held in memory until a record ends
FORBIDDEN_IN_XML = bytes(set(range(32)) - set(b"\t\n\r"))  # yet common in text that was pasted into a catalogue


def parse_events(file: IO[bytes]) -> Iterator[tuple[str, Element]]:
    """The start and end of each element. Those before a syntax error are given before it is raised."""
    parser = etree.XMLPullParser(("start", "end"), **XML_OPTIONS)
    block = file.read(BLOCK).removeprefix(b"\xef\xbb\xbf").lstrip()
    removed = b"" if b"\0" in block[:4] else FORBIDDEN_IN_XML  # in UTF-16 these bytes are parts of letters
    checked = False
    while True:
        broken = None
        try:
            parser.feed(block.translate(None, removed)) if block else parser.close()
        except etree.XMLSyntaxError as error:
            broken = error
        for event, element in parser.read_events():
            if not checked and (dtd := element.getroottree().docinfo.internalDTD) is not None and dtd.entities():
                raise UnreadableFile("This XML declares entities, which are not expanded. Export it without them.")
            checked = True
            yield event, element
        if broken:
            raise UnreadableFile(f"The XML is broken: {broken.msg}.") from broken
        if not block:
            return
        block = file.read(BLOCK)


def read_xml(path: Path) -> Iterator[Entry]:
    root, found, held = None, False, 0
    with path.open("rb") as file:
        for event, element in parse_events(file):
            root = element if root is None else root
            if event == "end" and _converter(element):
                found, held = True, 0
                yield entry_at(f"line {element.sourceline}", from_xml, element)
                _discard(element)
            elif event == "start" and (held := held + 1) > MAX_ELEMENTS:
                raise UnreadableFile(f"This XML has more than {MAX_ELEMENTS:,} elements without a record among them.")
    if not found and root is not None:
        if local_name(root) != "OAI-PMH" or root.find(".//{*}metadata") is not None:
            raise UnreadableFile("This XML has no MARCXML, EndNote, Crossref, DataCite or Dublin Core record.")
        if (error := root.find("{*}error")) is not None and error.get("code") != "noRecordsMatch":
            raise UnreadableFile(f"This OAI-PMH reply is an error message: {error.get('code')}.")


def _discard(element: Element) -> None:
    """Free a record and the wrappers of those before it. Crossref's headings stay, since later records need them."""
    element.clear()
    for node in (element, *element.iterancestors()):
        while (previous := node.getprevious()) is not None and local_name(previous) == local_name(node):
            node.getparent().remove(previous)


def from_xml(element: Element) -> Fields:
    """Fields from the first record in or under the element."""
    for candidate in element.iter(etree.Element):
        if convert := _converter(candidate):
            return {"id": _oai_identifier(candidate)} | convert(candidate)
    raise BadRecord("This record is in none of the formats Dublin Core, MARCXML, DataCite and Crossref.")


def _oai_identifier(element: Element) -> str | None:
    return next((record.findtext("{*}header/{*}identifier") for record in element.iterancestors("{*}record")), None)


def _converter(element: Element) -> Callable[[Element], Fields] | None:
    name = local_name(element)
    if name == "record":
        if element.find("{*}datafield") is not None or element.find("{*}leader") is not None:
            return from_marcxml
        if element.find("{*}titles") is not None or element.find("{*}ref-type") is not None:
            return xml_records.from_endnote
    elif name in ("dc", "qualifieddc"):
        return xml_records.from_dublin_core
    elif name == "resource" and element.find("{*}titles") is not None:
        return xml_records.from_datacite_xml
    elif name in xml_records.CROSSREF_TYPES:
        has_chapters = name == "book" and element.find("{*}content_item") is not None
        return None if has_chapters else xml_records.from_crossref_xml
    return None
