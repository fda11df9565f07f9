"""A web page as a tree, and the text that a reader sees in it."""

import re
from contextlib import suppress
from copy import deepcopy
from functools import cached_property
from urllib.parse import urldefrag, urljoin

from lxml import etree
from lxml.html import HtmlElement

from extraction.encoding import encoding_of
from extraction.trees import parse_html, without_controls

BREAK = "\u2029"  # where a browser begins a new line
MAX_ADDRESS = 2000
UNSHOWN = ("head", "script", "style", "noscript", "template", "svg", "select", "button", "annotation", "annotation-xml")
BLOCKS = re.findall(
    r"\w+",
    "address article aside blockquote br dd div dl dt footer h1 h2 h3 h4 h5 h6 header hr li main ol p pre section "
    "table td th tr ul",
)


class Page:
    def __init__(self, source: str, url: str = "") -> None:
        self.source = without_controls(source)
        self.url = url

    @classmethod
    def from_bytes(cls, content: bytes, url: str = "") -> "Page":
        """Raises UnreadableFile if the content is not text."""
        return cls(content.decode(encoding_of(content), errors="replace"), url)

    @cached_property
    def tree(self) -> HtmlElement:
        return parse_html(self.source)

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
