"""Collects the runs of text that word processors and web pages keep into paragraphs."""

from collections import Counter
from typing import NamedTuple

from extraction.lines import Line
from extraction.reading.characters import LOWER, RAISE, finish


class Style(NamedTuple):
    size: float = 0.0
    bold: bool = False
    italic: bool = False
    raised: bool = False


class Paragraphs:
    """Each paragraph becomes a line, in the style of most of its text."""

    def __init__(self) -> None:
        self.lines: list[Line] = []
        self.page = 1
        self.marker = ""  # the number that a list gives to the coming paragraph
        self._runs: list[str] = []
        self._styles: Counter[Style] = Counter()
        self._first_page = 1

    def add(self, text: str | None, style: Style) -> None:
        if text:
            if not self._runs:
                self._first_page = self.page
            self._runs.append(f"{RAISE}{text}{LOWER}" if style.raised else text)
            self._styles[style] += len(text.strip())

    def turn_page(self) -> None:
        """Two kinds of break at one place turn one page."""
        if self._runs or (self.lines and self.lines[-1].page == self.page):
            self.page += 1

    def end(self) -> None:
        if self._styles.total():
            ((style, _),) = self._styles.most_common(1)
            text = self.marker + "".join(self._runs)
            self.lines.append(Line(text, self._first_page, size=style.size, bold=style.bold, italic=style.italic))
            self.marker = ""
        self._runs.clear()
        self._styles.clear()

    def finished(self) -> list[Line]:
        self.end()
        return finish(self.lines)
