"""What every reader gives and every later stage takes."""

from dataclasses import dataclass

Span = tuple[int, int]


@dataclass(slots=True)
class Line:
    """A line of text, never blank. Positions are points from the page's top left corner; 0 where a format has none.

    In formats that do not wrap their text (DOCX, HTML, some text files) a line is a whole paragraph.
    """

    text: str
    page: int = 1
    left: float = 0.0
    right: float = 0.0
    top: float = 0.0
    bottom: float = 0.0
    size: float = 0.0
    font: str = ""
    bold: bool = False
    italic: bool = False
    superscripts: tuple[Span, ...] = ()  # slices of `text`: affiliation marks, note and citation numbers
    after_blank: bool = False  # a text file has an empty line above it
    keeps_hyphen: bool | None = None  # whether its last hyphen is part of the word; None if nothing shows

    def without_superscripts(self, replacement: str = "") -> str:
        text = self.text
        for start, end in reversed(self.superscripts):
            text = text[:start] + replacement + text[end:]
        return " ".join(text.split())
