"""XML and HTML as trees. No entity is expanded, and nothing outside the text is loaded."""

import re
from html import unescape
from typing import Any

from lxml import etree, html
from lxml.etree import _Element as Element

XML_OPTIONS: dict[str, Any] = {
    "resolve_entities": False,
    "load_dtd": False,
    "no_network": True,
    "remove_comments": True,
    "remove_pis": True,
}
_CONTROL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\xad\u200b\ufeff\ufffe\uffff]")
_CHARACTER_NUMBER = re.compile(r"&#(?:x[\da-f]{1,8}|\d{1,8});?", re.I)


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def parse_xml(content: bytes) -> Element:
    """Raises XMLSyntaxError."""
    return etree.fromstring(content, etree.XMLParser(**XML_OPTIONS))


def parse_html(source: str) -> html.HtmlElement:
    """The tree can be changed only if the source is `without_controls`."""
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    tree = etree.fromstring(source.encode(errors="replace"), parser)
    return html.Element("html") if tree is None else tree


def without_controls(source: str) -> str:
    """The HTML parser lets in characters that its tree then refuses, whether written out or by number."""

    def kept(number: re.Match[str]) -> str:
        return number[0] if _CONTROL.sub("", unescape(number[0])) else ""

    return _CHARACTER_NUMBER.sub(kept, _CONTROL.sub("", source))
