"""What every reader gives and every later stage takes."""

from dataclasses import dataclass


@dataclass(slots=True)
class Line:
    """A line of text. Positions are points from the page's top left corner; 0 where a format has none."""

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
