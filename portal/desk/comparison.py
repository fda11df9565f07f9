"""Works side by side."""

from collections.abc import Sequence
from dataclasses import dataclass

from portal.catalogue.models import Work
from portal.desk.field_texts import ALL_FIELDS, label_of, shown_text


@dataclass(frozen=True)
class Row:
    field: str
    label: object
    cells: list[tuple[Work, str]]

    @property
    def differs(self) -> bool:
        return len({text for _, text in self.cells}) > 1

    @property
    def disagrees(self) -> bool:
        return len({text.casefold() for _, text in self.cells} - {""}) > 1


def compare(works: Sequence[Work], fields: Sequence[str] = ALL_FIELDS) -> list[Row]:
    """A row for each field that any of them has."""
    return [
        Row(field, label_of(field), [(work, shown_text(field, work.record.get(field))) for work in works])
        for field in fields
        if any(field in work.record for work in works)
    ]


def best_known_first(works: Sequence[Work]) -> list[Work]:
    """The first is the one whose id is likeliest to have been linked to, and so should survive a merge."""
    return sorted(works, key=lambda work: (-work.standing, not work.held, -work.citation_count, work.id))
