"""Sets labelled text into lines, as a PDF or a plainer format would give them."""

import re
from dataclasses import dataclass, field, replace
from random import Random

from extraction.lines import Line
from extraction.reading.characters import finish
from training.header.samples import Sample

PAGE_WIDTH, PAGE_BOTTOM = 595.0, 780.0


@dataclass(frozen=True, slots=True)
class Style:
    size: float
    bold: bool = False
    italic: bool = False
    align: str = "left"  # or "centre", "right", "justify"
    capitals: bool = False
    inset: float = 0.0
    indent: float = 0.0
    family: str = "serif"


@dataclass(slots=True)
class Sheet:
    random: Random
    medium: str  # "pdf"; "styled" paragraphs as in DOCX; "wrapped" text; "plain" or "markdown" paragraphs
    margin: float
    leading: float
    spacing: float  # scales the gaps between paragraphs
    lines: list[Line] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    page: int = 1
    top: float = 50.0
    column: tuple[float, float] = (0.0, 1.0)  # as shares of the width between the margins

    @classmethod
    def blank(cls, random: Random) -> "Sheet":
        (medium,) = random.choices(["pdf", "styled", "wrapped", "plain", "markdown"], [14, 2, 1, 2, 2])
        leading = random.choice([1.15, 1.2, 1.2, 1.25, 1.35, 1.5, 1.72])
        margin = random.uniform(40, 110) if random.random() < 0.8 else random.uniform(120, 160)
        return cls(random, medium, margin, leading, spacing=random.choice([0.02, 0.6, 1, 1, 1, 1.2]))

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def turn_page(self) -> None:
        self.page += 1
        self.top = 55.0

    def _wrap(self, text: str, room: int) -> list[str]:
        rows = []
        for part in text.split("\n"):
            while len(part) > room and (cut := part.rfind(" ", 1, room)) > 0:
                broken = room - cut > 4 and part[cut + 1 : room + 2].isalpha() and self.chance(0.4)
                rows.append(part[: room - 1] + "-" if broken else part[:cut])
                part = part[room - 1 :] if broken else part[cut + 1 :]
            rows.append(part)
        return [row.strip() for row in rows if row.strip()]

    def add(self, text: str, label: str, style: Style, gap: float = 0.0) -> None:
        """Sets a paragraph, `gap` ems below the last."""
        text = text.upper() if style.capitals else text
        left, right = (self.margin + share * (PAGE_WIDTH - 2 * self.margin) for share in self.column)
        left, right = left + style.inset, right - style.inset
        letter = style.size * (0.62 if style.capitals else 0.48)
        room = max(int((right - left) / letter), 14)
        rows = self._wrap(text, room if self.medium in ("pdf", "wrapped") else 10_000)
        self.top += gap * style.size * self.spacing
        for number, row in enumerate(rows):
            if self.top > PAGE_BOTTOM:
                self.turn_page()
            start = left + style.indent * (number == 0)
            full = style.align == "justify" and number < len(rows) - 1
            width = right - start if full else min(len(row) * letter * self.random.uniform(0.95, 1.05), right - start)
            start = {"centre": (left + right - width) / 2, "right": right - width}.get(style.align, start)
            font = f"{style.family}{style.bold}{style.italic}"
            place = (self.page, start, start + width, self.top, self.top + style.size)
            for line in finish([Line(row, *place, style.size, font, style.bold, style.italic)]):
                self.lines.append(self._in_medium(line, opens=number == 0 and gap > 0))
                self.labels.append(label)
            self.top += style.size * self.leading

    def _in_medium(self, line: Line, opens: bool) -> Line:
        if self.medium == "pdf":
            return line
        if self.medium == "styled":
            return replace(line, page=1, left=0, right=0, top=0, bottom=0, font="")
        if self.medium == "markdown":
            return Line(line.text, bold=line.bold, superscripts=line.superscripts, after_blank=True)
        return Line(line.text, after_blank=opens)

    def sample(self, most_lines: int) -> Sample:
        """What was set, with the faults of real text layers: unnamed bold fonts and marks that are not raised."""
        lose_bold, lose_marks = self.chance(0.15), self.chance(0.25)
        kept = [index for index, line in enumerate(self.lines) if re.search(r"\w\w", line.text)][:most_lines]
        lines = [self.lines[index] for index in kept]
        for line in lines:
            line.bold &= not lose_bold
            line.superscripts = () if lose_marks else line.superscripts
        return Sample(lines, [self.labels[index] for index in kept])
