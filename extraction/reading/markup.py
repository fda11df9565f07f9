"""HTML, and old Word files as the DocBook that antiword makes of them."""

import re
from pathlib import Path

from lxml import etree, html

from extraction.encoding import decode
from extraction.lines import Line
from extraction.reading.characters import tidy
from extraction.reading.programs import run
from extraction.reading.styled_text import Paragraphs, Style
from extraction.trees import parse_html, without_controls

BODY_SIZE = 12.0
HEADING_SIZES = {"h1": 24.0, "h2": 18.0, "h3": 14.0, "h4": 12.0, "h5": 12.0, "h6": 12.0}
ITEMS = {"li", "tr", "listitem", "row"}
BLOCKS = {
    *HEADING_SIZES, *ITEMS, "address", "article", "blockquote", "caption", "center", "dd", "div", "dl", "dt",
    "figcaption", "figure", "footer", "header", "hr", "ol", "p", "para", "pre", "section", "table", "td", "th",
    "title", "ul",
}  # fmt: skip
UNSEEN = ("head", "script", "style", "noscript", "template", "nav", "button", "select", "svg", "iframe", "bookinfo")
SITE_FRAME = "//*[@hidden or @role='navigation' or @role='banner' or @role='contentinfo'] | //body/footer"
SERVICE_LINK = re.compile(
    r"\W*(?:view (?:article|at \w+(?: \w+)?)|google scholar|pubmed(?:/ncbi| central)?|cross ?ref|links|scopus|"
    r"web of science|publisher site|cas|ads|green version)\W*",
    re.IGNORECASE,
)
PAGE_NAMES = "//meta[@name='citation_title' or @property='og:title']/@content | //head/title/text()"
LONGEST_MENU_ITEM = 15
LONGEST_ITEM = 1500  # characters; a longer item or row is a frame around paragraphs


def _styled(element: html.HtmlElement, style: Style) -> Style:
    tag = element.tag
    if tag in HEADING_SIZES:
        return Style(HEADING_SIZES[tag], bold=True)
    if tag in ("b", "strong", "title") or element.get("role") == "bold":
        return style._replace(bold=True)
    if tag in ("i", "em", "emphasis"):
        return style._replace(italic=True)
    return style._replace(raised=True) if tag in ("sup", "superscript") else style


def _walk(element: html.HtmlElement, style: Style, out: Paragraphs, in_item: bool = False) -> None:
    def set_apart() -> None:
        if in_item and (element.tag in BLOCKS or element.tag == "br"):
            out.add(" ", style)
        elif element.tag in BLOCKS or element.tag == "br":
            out.end()

    set_apart()
    style = _styled(element, style)
    is_item = in_item or (element.tag in ITEMS and len(element.text_content()) <= LONGEST_ITEM)
    if element.tag == "beginpage":
        out.turn_page()
    for row in (element.text or "").splitlines() if element.tag == "pre" else ():
        out.add(row, style)
        out.end()
    out.add(None if element.tag == "pre" else element.text, style)
    for number, child in enumerate(element, 1):
        if element.tag in ("ol", "orderedlist") and not re.match(r"\W*\d", child.text_content()):
            out.marker = f"{number}. "
        _walk(child, style, out, is_item)
        out.add(child.tail, style)
    set_apart()


def _main_part(root: html.HtmlElement) -> html.HtmlElement:
    """The element that the page marks as its article, if that holds the title and most of the text."""
    whole = len(root.text_content())
    parts = root.xpath("(//main | //article | //*[@role='main'])[.//h1]")[:5]
    return next((part for part in reversed(parts) if len(part.text_content()) > 0.8 * whole), root)


def _from_title(lines: list[Line], names: list[str]) -> list[Line]:
    """A site's menus come before the heading that repeats the page's name."""
    names = [tidy(name).casefold() for name in names]
    for index, line in enumerate(lines[: max(len(lines) // 2, 150)]):
        text = line.text.casefold()
        if line.size > BODY_SIZE and any(text in name and len(text) > 0.5 * len(name) for name in names):
            line.size = max(HEADING_SIZES.values()) + 2
            return lines[index:]
    return lines


def _is_menu_item(item: html.HtmlElement) -> bool:
    text, links = tidy(item.text_content()), item.findall(".//a[@href]")
    return len(text) < LONGEST_MENU_ITEM and len(links) == 1 and tidy(links[0].text_content()) == text


def _markup_lines(source: str) -> list[Line]:
    root = parse_html(without_controls(source))
    names = root.xpath(PAGE_NAMES)
    etree.strip_elements(root, *UNSEEN, with_tail=False)
    links = [link for link in root.iter("a") if SERVICE_LINK.fullmatch(tidy(link.text_content())[:40])]
    for element in (*links, *filter(_is_menu_item, root.iter("li")), *root.xpath(SITE_FRAME)):
        if element.getparent() is not None:
            element.drop_tree()
    out = Paragraphs()
    _walk(_main_part(root), Style(BODY_SIZE), out)
    lines = out.finished()
    for line in lines:
        line.text = re.sub(r"(?: ?(?:\[ ?\]|[·|]))+$", "", line.text)  # what stood around the service links
    return _from_title([line for line in lines if line.text.strip("-")], names)


def read_html(path: Path, warnings: list[str]) -> list[Line]:
    return _markup_lines(decode(path.read_bytes()))


def read_doc(path: Path, warnings: list[str]) -> list[Line]:
    docbook = run("antiword", "-x", "db", path).decode(errors="replace")
    # An HTML parser treats <title> as a page's name; and antiword drops the line break between two bold runs.
    docbook = docbook.replace("<title/>", "").replace("<title>", "<h4>").replace("</title>", "</h4>")
    return _markup_lines(docbook.replace("</emphasis><emphasis", "</emphasis> <emphasis"))
