"""A template is a list of rules, each of which reads one field from any page of a site."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from extraction.catalogues.entries import Fields
from extraction.catalogues.normal import MAX_LIST
from extraction.catalogues.values import names
from extraction.webpages.page import BREAK, Page, text_of

PEOPLE = ("author", "other-authors")
REPEATED = (*PEOPLE, "keywords", "references")
CODES = ("page", "udc")  # a full stop after these only ends the sentence
LIST_NUMBER = re.compile(r"^(?:\[\d{1,4}\]|\d{1,4}[.)](?!\d))\s*")
NUMBER = r"\d\w*(?:[-–/.]\d+)?"
NUMBERS = {"volume": re.compile(NUMBER), "issue": re.compile(NUMBER + r"(?: ?\(\d{1,3}\))?")}
LINK = re.compile(r"""href\s*=\s*["']?([^"'\s>]+)""", re.I)


@dataclass(frozen=True)
class Rule:
    """With a `path`, the markers cut the text of the elements that it finds. Without one, they cut the HTML."""

    field: str  # of a record, or "pdf"
    path: str = ""  # XPath
    before: str = ""
    after: str = ""
    separator: str = ""
    constant: str = ""

    def read(self, page: Page, most: int = MAX_LIST) -> object:
        """The field's value in a shape that `normalised` accepts; empty if the page has none."""
        if self.constant:
            return self.shaped(self.constant.splitlines())
        texts = filter(None, self._in_elements(page) if self.path else self._in_source(page))
        in_paragraphs = self.field == "abstract" and self.path.endswith("/p")
        return self.shaped(list(islice(texts, most if self.field in REPEATED or in_paragraphs else 1)))

    def shaped(self, texts: Sequence[str]) -> object:
        if self.field not in REPEATED:
            whole = " ".join(" ".join(texts).split())
            number = NUMBERS[self.field].match(whole) if self.field in NUMBERS else None
            return number[0] if number else whole.rstrip(".,;") if self.field in CODES else whole
        if self.separator and not self.separator.startswith("<"):
            texts = [part for text in texts for part in text.split(self.separator)]
        if self.field != "references" or len(texts) == 1:
            texts = [line for text in texts for line in text.split(BREAK)]
        texts = [text.strip(" ,;") for text in texts if text.strip(" ,;.")]
        if self.field == "references":
            return [LIST_NUMBER.sub("", text) for text in texts]
        if self.field == "keywords":
            mark = ";" if self.separator or any(";" in text for text in texts) else ","
            return [word.strip(" .") for text in texts for word in text.split(mark) if word.strip(" .")]
        return names(texts) if self.separator else [name for text in texts for name in names(text)]

    def _in_elements(self, page: Page) -> Iterator[str]:
        before, after = _pattern(self.before, any_number=True), _pattern(self.after, any_number=True)
        for element in page.shown.xpath(self.path):
            text = element.get("href", "") if self.field == "pdf" else text_of(element, self.field not in PEOPLE)
            if start := re.search(before, text, re.I):
                rest = text[start.end() :].lstrip()
                yield (re.split(after, rest, maxsplit=1, flags=re.I)[0] if after else rest).strip()

    def _in_source(self, page: Page) -> Iterator[str]:
        for piece in _between(page.source, self.before, self.after):
            if self.field == "pdf":
                yield (link[1] if (link := LINK.search(piece)) else piece.strip("\"' ")).replace("&amp;", "&")
                continue
            by_tag = self.separator.startswith("<") and self.field in REPEATED
            for part in re.split(_marker(self.separator), piece, flags=re.I) if by_tag else [piece]:
                yield text_of(Page(part).shown, self.field not in PEOPLE).lstrip(": ")


def _pattern(text: str, any_number: bool = False) -> str:
    """Spacing and the kind of quotation marks do not matter."""
    if text == BREAK:
        return BREAK
    special = {'"': "[\"']", "'": "[\"']", ">": "/?>"}
    tokens = re.findall(r"\d+|[^\W\d]+|\S", text.replace("/>", ">"))
    return r"(?:\s|&nbsp;)*+".join(
        r"(?<!\d)\d++" if any_number and token.isdigit() else special.get(token) or re.escape(token) for token in tokens
    )


def _marker(text: str) -> str:
    """A cataloguer's marker, in which * stands for what differs from page to page."""
    first, *others = map(_pattern, text.strip().strip("*").split("*"))
    return first + "".join(f"(?>[^<>]{{0,300}}?{other})" for other in others)


def _between(source: str, before: str, after: str) -> Iterator[str]:
    opening, closing = (re.compile(_marker(marker), re.I) for marker in (before, after))
    position = 0
    while (start := opening.search(source, position)) and (end := closing.search(source, start.end())):
        yield source[start.end() : end.start()]
        position = max(end.start(), position + 1)
        if position >= len(source):
            return


def template_fields(page: Page, template: Sequence[Rule]) -> Fields:
    return {rule.field: value for rule in template if (value := rule.read(page))}
