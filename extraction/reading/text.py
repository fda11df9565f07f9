"""Plain text, with or without the Markdown that PDF converters write; and RTF."""

import re
from pathlib import Path

from striprtf.striprtf import rtf_to_text

from extraction.encoding import decode
from extraction.errors import UnreadableFile
from extraction.lines import Line
from extraction.reading import check_extent
from extraction.reading.characters import LOWER, RAISE, finish, tidy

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
    check_extent(lines=max(map(content.count, "\n\r\f")) // 2)  # before any is built; half of them may be blank
    check_extent(longest=max(map(len, content.splitlines()), default=0))
    lines = []
    for number, page in enumerate(content.split("\f"), 1):
        after_blank = False
        for row in page.expandtabs().splitlines():
            text = tidy(row)
            heading = HEADING.match(text)
            bold = bool(heading) or (text.startswith("**") and text.endswith("**"))
            text = _without_markup(text[heading.end() if heading else 0 :])
            if text:
                left = CHARACTER_WIDTH * (len(row) - len(row.lstrip()))
                lines.append(Line(text, number, left, bold=bold, after_blank=after_blank))
            after_blank = not text
    return finish(lines)


def read_text(path: Path, warnings: list[str]) -> list[Line]:
    return text_lines(decode(path.read_bytes()))


def read_rtf(path: Path, warnings: list[str]) -> list[Line]:
    source = path.read_bytes().decode("latin-1")
    if not source.lstrip().startswith("{\\rtf"):
        raise UnreadableFile("This file is damaged, or is not RTF.")
    return text_lines(rtf_to_text(source, errors="replace"))
