"""A list of references, before its entries are parsed."""

import re
from dataclasses import dataclass, field

DATED = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)|://|www\.|in press|forthcoming|n\.d\.|в печати|б\. ?г\.", re.I)


@dataclass(slots=True)
class Entry:
    text: str
    lines: list[int]
    number: int | None = None
    parallel: "Entry | None" = None


@dataclass(slots=True)
class ReferenceList:
    entries: list[Entry] = field(default_factory=list)
    style: str = ""  # of its markers
    heading: str = ""

    @property
    def texts(self) -> list[str]:
        return [entry.text for entry in self.entries]

    @property
    def first_line(self) -> int:
        return min(entry.lines[0] for entry in self.entries)

    @property
    def last_line(self) -> int:
        return max(entry.lines[-1] for entry in self.entries)
