"""DOCX and ODT: both are ZIP archives of XML."""

import re
import zipfile
import zlib
from collections import Counter
from pathlib import Path

from lxml import etree
from lxml.etree import _Element as Element

from extraction.errors import UnreadableFile
from extraction.lines import Line
from extraction.reading.styled_text import Paragraphs, Style
from extraction.trees import local_name, parse_xml

MAX_XML_BYTES = 100 << 20
STYLE_DEPTH = 10


def _part(path: Path, name: str) -> Element:
    """One XML file of the archive; an empty element if there is none."""
    try:
        with zipfile.ZipFile(path) as archive:
            if name not in archive.namelist():
                return etree.Element("none")
            if archive.getinfo(name).file_size > MAX_XML_BYTES:
                raise UnreadableFile(f"This document unpacks to more than {MAX_XML_BYTES >> 20} MB of text. Split it.")
            return parse_xml(archive.read(name))
    except (zipfile.BadZipFile, zlib.error, RuntimeError, etree.XMLSyntaxError) as error:
        raise UnreadableFile("This document is damaged or encrypted.") from error


def _attributes(element: Element | None) -> dict[str, str]:
    return {} if element is None else {key.rpartition("}")[2]: value for key, value in element.items()}


def _value(element: Element, path: str) -> str | None:
    found = element.find("/".join(f"{{*}}{step}" for step in path.split("/")))
    return None if found is None else _attributes(found).get("val", "")


def _number(text: str | None, default: float) -> float:
    return float(match[0]) if (match := re.match(r"\d{1,6}(?:\.\d+)?", text or "")) else default


class WordDocument:
    def __init__(self, path: Path) -> None:
        styles, numbering = _part(path, "word/styles.xml"), _part(path, "word/numbering.xml")
        self.styles = {_attributes(style).get("styleId"): style for style in styles.iterfind("{*}style")}
        self.plain = Style(_number(_value(styles, "docDefaults/rPrDefault/rPr/sz"), 20) / 2)
        self.usual = next((name for name, s in self.styles.items() if _attributes(s).get("default") == "1"), None)
        abstract = {_attributes(each).get("abstractNumId"): each for each in numbering.iterfind("{*}abstractNum")}
        self.first_levels = {
            _attributes(each).get("numId"): abstract[key].find("{*}lvl")
            for each in numbering.iterfind("{*}num")
            if (key := _value(each, "abstractNumId")) in abstract
        }
        self.counts: Counter[str | None] = Counter()
        self.out = Paragraphs()

    def _chain(self, name: str | None) -> list[Element]:
        """A named style and those that it is based on, the most general first."""
        chain: list[Element] = []
        while name in self.styles and len(chain) < STYLE_DEPTH:
            chain.insert(0, self.styles[name])
            name = _value(chain[0], "basedOn")
        return chain

    def _styled(self, style: Style, holders: list[Element]) -> Style:
        for setting in (setting for holder in holders for setting in holder.iterfind("{*}rPr/*")):
            name, value = local_name(setting), _attributes(setting).get("val", "")
            if name == "sz":
                style = style._replace(size=_number(value, 2 * style.size) / 2)
            elif name == "b":
                style = style._replace(bold=value not in ("0", "false"))
            elif name == "i":
                style = style._replace(italic=value not in ("0", "false"))
            elif name == "vertAlign":
                style = style._replace(raised=value == "superscript")
        return style

    def _marker(self, holders: list[Element]) -> str:
        key = next((key for holder in reversed(holders) if (key := _value(holder, "pPr/numPr/numId"))), None)
        level = self.first_levels.get(key)
        if level is None or _value(level, "numFmt") != "decimal" or _number(_value(holders[-1], "pPr/numPr/ilvl"), 0):
            return ""
        self.counts[key] += 1
        number = int(_number(_value(level, "start"), 1)) + self.counts[key] - 1
        return (_value(level, "lvlText") or "%1.").replace("%1", str(number)) + " "

    def walk(self, element: Element, style: Style) -> None:
        name, out = local_name(element), self.out
        if name == "p":
            out.end()
            chain = self._chain(_value(element, "pPr/pStyle") or self.usual)
            style, out.marker = self._styled(self.plain, chain), self._marker([*chain, element]) or out.marker
        elif name == "r":
            style = self._styled(style, [*self._chain(_value(element, "rPr/rStyle")), element])
        elif name in ("footnote", "endnote"):
            out.end()
            out.marker = f"{_attributes(element).get('id')}. "
        elif name in ("footnoteReference", "endnoteReference"):
            out.add(_attributes(element).get("id"), style._replace(raised=True))
        elif name in ("t", "tab", "noBreakHyphen"):
            out.add({"t": element.text, "tab": " ", "noBreakHyphen": "-"}[name], style)
        elif name == "lastRenderedPageBreak" or (name == "br" and _attributes(element).get("type") == "page"):
            out.turn_page()
        elif name == "br":
            out.add(" ", style)
        if name not in ("pPr", "rPr", "del", "moveFrom", "Fallback"):
            for child in element:
                self.walk(child, style)
        if name == "p":
            out.end()
            out.marker = ""


def read_docx(path: Path, warnings: list[str]) -> list[Line]:
    document = WordDocument(path)
    for name in ("document", "footnotes", "endnotes"):
        document.walk(_part(path, f"word/{name}.xml"), document.plain)
    return document.out.finished()


class OpenDocument:
    def __init__(self, *parts: Element) -> None:
        self.styles = {_attributes(s).get("name"): s for part in parts for s in part.iter("{*}style", "{*}list-style")}
        self.notes: list[Element] = []
        self.out = Paragraphs()

    def _styled(self, style: Style, name: str | None, depth: int = 0) -> Style:
        if name not in self.styles or depth > STYLE_DEPTH:
            return style
        style = self._styled(style, _attributes(self.styles[name]).get("parent-style-name"), depth + 1)
        found = _attributes(self.styles[name].find("{*}text-properties"))
        size = _number(found.get("font-size"), style.size)
        return Style(
            style.size * size / 100 if found.get("font-size", "").endswith("%") else size,
            found["font-weight"] == "bold" if "font-weight" in found else style.bold,
            found["font-style"] == "italic" if "font-style" in found else style.italic,
            bool(re.match("super|[1-9]", found.get("text-position", ""))) or style.raised,
        )

    def _is_numbered(self, element: Element) -> bool:
        style = self.styles.get(_attributes(element).get("style-name"))
        return (
            local_name(element) == "list" and style is not None and len(style) > 0 and "number" in local_name(style[0])
        )

    def walk(self, element: Element, style: Style) -> None:
        name, out = local_name(element), self.out
        if name == "note":
            out.add(element.findtext("{*}note-citation"), style._replace(raised=True))
            self.notes.append(element)
        elif name == "soft-page-break":
            out.turn_page()
        elif name in ("s", "tab", "line-break"):
            out.add(" ", style)
        elif name not in ("annotation", "tracked-changes", "binary-data", "note-citation"):
            if name in ("p", "h", "span"):
                style = self._styled(style, _attributes(element).get("style-name"))
            out.add(element.text, style)
            numbered = self._is_numbered(element)
            for number, child in enumerate(element, 1):
                out.marker = f"{number}. " if numbered else out.marker
                self.walk(child, style)
                out.add(child.tail, style)
            if name in ("p", "h"):
                out.end()


def read_odt(path: Path, warnings: list[str]) -> list[Line]:
    content = _part(path, "content.xml")
    document = OpenDocument(_part(path, "styles.xml"), content)
    for body in content.iterfind("{*}body"):
        document.walk(body, Style(12))
    for note in document.notes:
        document.out.marker = f"{note.findtext('{*}note-citation')}. "
        for body in note.iterfind("{*}note-body"):
            document.walk(body, Style(10))
    return document.out.finished()
