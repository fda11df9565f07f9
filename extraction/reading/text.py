"""Plain text, with or without the Markdown that PDF converters write."""

import re
from pathlib import Path

from extraction.encoding import decode
from extraction.lines import Line
from extraction.reading.characters import LOWER, RAISE, take_superscripts, tidy

CHARACTER_WIDTH = 5.0
HEADING = re.compile(r"#{1,6} +")
BULLET = re.compile(r"^[-*] +(?=\[?\d)")
EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3})(?=[^\s*])([^*]+)(?<=\S)\1(?![\w*])")
LINK = re.compile(r"!?\[((?:\\.|[^\[\]\\])*)\]\((?:#|_page)[^()\s]*\)")
TAG = re.compile(r"</?(?:span|sub|br|b|i)\b[^<>]*>")
ESCAPE = re.compile(r"\\([\[\]()*_#$])")


def _without_markup(text: str) -> str:
    text = TAG.sub("", LINK.sub(r"\1", text)).replace("<sup>", RAISE).replace("</sup>", LOWER)
    return BULLET.sub("", ESCAPE.sub(r"\1", EMPHASIS.sub(r"\2", text)))


def text_lines(content: str) -> list[Line]:
    """Form feeds separate pages; indents become positions; Markdown headings are bold."""
    lines = []
    for number, page in enumerate(content.split("\f"), 1):
        after_blank = False
        for row in page.expandtabs().splitlines():
            text = tidy(row)
            heading = HEADING.match(text)
            bold = bool(heading) or (text.startswith("**") and text.endswith("**"))
            text, superscripts = take_superscripts(_without_markup(text[heading.end() if heading else 0 :]).strip())
            if text:
                left = CHARACTER_WIDTH * (len(row) - len(row.lstrip()))
                lines.append(Line(text, number, left, bold=bold, superscripts=superscripts, after_blank=after_blank))
            after_blank = not text
    return lines


def read_text(path: Path) -> list[Line]:
    return text_lines(decode(path.read_bytes()))
