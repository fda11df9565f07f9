"""Ways to point at an element, each with a cost: the higher, the less likely to hold on the site's other pages."""

import re
from collections.abc import Iterator

from lxml.html import HtmlElement

from extraction.webpages.page import BREAK, text_of

Path = tuple[float, str]

ANCESTORS = 5
STABLE_NAME = re.compile(r"[A-Za-z_-]+\d?")  # longer numbers are those of an article or of a build
LAYOUT = re.compile(r"(?:col|row|clearfix|active|hidden|first|last|odd|even|pull|text|small|medium|large)(?:$|-|umns)")
HEADINGS = ("h1", "h2", "h3")


def paths_to(element: HtmlElement, telling: str) -> Iterator[Path]:
    """`telling` matches the class names that suggest the field."""
    own = list(_steps(element, telling))
    for cost, step in own:
        yield cost + (1.5 if "[" not in step and step not in HEADINGS else 0), f"//{step}"
    below, places, node = "", "", element
    for depth in range(ANCESTORS):
        for cost, step in own:
            if label := _label(node):
                top = f"{_tag(node)}{below}/{step}" if depth else step
                yield cost + 0.6 + depth * 0.4, f"{label}/following-sibling::*[1]/self::{top}"
        below = f"/{_tag(node)}{below}" if depth else ""
        places = f"/{_tag(node)}[{1 + len(list(node.itersiblings(node.tag, preceding=True)))}]{places}"
        if (node := node.getparent()) is None:
            return
        for anchor_cost, anchor in _steps(node, telling):
            for cost, step in own:
                yield (anchor_cost + cost) / 2 + 0.3 + depth * 0.2, f"//{anchor}{below}/{step}"
            yield anchor_cost + 4, f"//{anchor}{places}"


def _tag(element: HtmlElement) -> str:
    return element.tag if element.tag.isascii() and element.tag.isalnum() else "*"


def _steps(element: HtmlElement, telling: str) -> Iterator[Path]:
    tag = _tag(element)
    yield (1.0 if tag in HEADINGS else 2.0), tag
    for attribute in ("itemprop", "id", "class"):
        for name in element.get(attribute, "").split()[:4]:
            if STABLE_NAME.fullmatch(name):
                cost = 0.0 if re.search(telling, name, re.I) else 1.8 if LAYOUT.match(name) else 0.8
                test = f"contains(concat(' ', normalize-space(@{attribute}), ' '), ' {name} ')"
                yield cost + name[-1].isdigit(), f"{tag}[{test}]"


def _label(element: HtmlElement) -> str:
    """A path to the heading or table cell that announces the element: "Abstract", "Авторы:"."""
    previous = element.getprevious()
    label = "" if previous is None else text_of(previous)
    if not re.fullmatch(r"[^\W\d]+(?: [^\W\d]+){0,2} ?[:.]?", label):
        return ""
    if not label.endswith(":") and previous.tag not in ("h1", "h2", "h3", "h4", "h5", "h6", "dt", "th", "td"):
        return ""
    return f"//{_tag(previous)}[normalize-space(translate(., '{BREAK}\xa0', '  ')) = '{label}']"
