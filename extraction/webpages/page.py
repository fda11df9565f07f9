"""A web page as a tree, and the text that a reader sees in it."""

import re
from contextlib import suppress
from copy import deepcopy
from functools import cached_property
from html import unescape
from urllib.parse import urldefrag, urljoin

from lxml import etree, html
from lxml.html import HtmlElement

from extraction.encoding import encoding_of

BREAK = "\u2029"  # where a browser begins a new line
MAX_ADDRESS = 2000
UNSHOWN = ("head", "script", "style", "noscript", "template", "svg", "select", "button", "annotation", "annotation-xml")
BLOCKS = re.findall(
    r"\w+",
    "address article aside blockquote br dd div dl dt footer h1 h2 h3 h4 h5 h6 header hr li main ol p pre section "
    "table td th tr ul",
)
CONTROL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\xad\u200b\ufeff\ufffe\uffff]")
CHARACTER_NUMBER = re.compile(r"&#(?:x[\da-f]{1,8}|\d{1,8});?", re.I)


def _without_controls(source: str) -> str:
    """The parser lets in characters that its tree then refuses, whether written out or by number."""

    def kept(number: re.Match[str]) -> str:
        return number[0] if CONTROL.sub("", unescape(number[0])) else ""

    return CHARACTER_NUMBER.sub(kept, CONTROL.sub("", source))


class Page:
    def __init__(self, source: str, url: str = "") -> None:
        self.source = _without_controls(source)
        self.url = url

    @classmethod
    def from_bytes(cls, content: bytes, url: str = "") -> "Page":
        """Raises UnreadableFile if the content is not text."""
        return cls(content.decode(encoding_of(content), errors="replace"), url)

    @cached_property
    def tree(self) -> HtmlElement:
        parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
        tree = etree.fromstring(self.source.encode(errors="replace"), parser)
        return html.Element("html") if tree is None else tree

    @cached_property
    def shown(self) -> HtmlElement:
        """The tree without what is never displayed, and with its line breaks written out."""
        tree = deepcopy(self.tree)
        etree.strip_elements(tree, *UNSHOWN, with_tail=False)
        for block in tree.iter(*BLOCKS):
            block.text, block.tail = BREAK + (block.text or ""), BREAK + (block.tail or "")
        return tree

    @cached_property
    def _base(self) -> str:
        return web_address(self.tree.xpath("string(//base/@href)"), self.url) or self.url

    def address(self, link: str) -> str:
        return web_address(link, self._base) if link.strip() else ""


def web_address(link: str, base: str = "") -> str:
    """The link as a whole http(s) address without a fragment, or nothing."""
    with suppress(ValueError):
        address = urldefrag(urljoin(base, link.strip())).url.replace(" ", "%20")
        if re.match(r"(?i)https?://[^/@?]+(?:[/?]|$)", address) and address.isprintable():
            return address if len(address.encode()) <= MAX_ADDRESS else ""
    return ""


def text_of(element: HtmlElement, superscripts: bool = True) -> str:
    """Lines joined by BREAK. After a name, a superscript only points to an affiliation."""
    pieces = [element.text_content()] if superscripts else element.xpath(".//text()[not(ancestor::sup)]")
    return BREAK.join(filter(None, (" ".join(line.split()) for line in "".join(pieces).split(BREAK))))
