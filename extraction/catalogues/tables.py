"""Tables with a record in each row."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from extraction.catalogues.columns import field_named, meaning_of
from extraction.catalogues.entries import Entry, Fields, Problem, entry_at, page_range
from extraction.catalogues.sheets import MAX_COLUMNS, TOP_ROWS, Row, sheets_of
from extraction.catalogues.tagged import cited_in_web_of_science
from extraction.catalogues.values import BadRecord
from extraction.errors import UnreadableFile

ESSENTIAL = {"title", "raw", "DOI"}
NO_TITLE = "No column is headed as a title, a citation or a DOI. Say which columns hold what."
PLACEHOLDERS = {"-", "—", "–", "n/a", "#n/a", "na", "null", "none", "nan", "\\n", "н/д", "#н/д", "нет"}
TOTALS = ("total", "grand total", "итого", "всего")
NUMBERS = ("volume", "issue", "page", "first-page", "last-page", "number-of-pages", "PMID", "ISBN")
FORMULA_GUARD = re.compile(r"(?:^|(?<=[;\n]))'(?=[\s\"]*[-=+@])")  # how exports keep a cell from becoming a formula
DATE = re.compile(r"\d{4}-\d\d-\d\d(?: 00:00:00)?|\d\d?[-. ](?:[A-Z][a-z]{2}|[а-я]{3})")


@dataclass(frozen=True)
class Layout:
    """A librarian's corrections to what is guessed from the headers."""

    fields: dict[str, str] = field(default_factory=dict)  # a column's label -> its field, or "" to ignore it
    headed: bool = True


@dataclass
class Table:
    sheet: str
    labels: list[str]  # each column's header; its number, from 1, if it has none of its own
    fields: list[str]
    width: int  # of the header
    rows: Iterator[tuple[int, Row]]

    @property
    def is_readable(self) -> bool:
        return not ESSENTIAL.isdisjoint(self.fields)


def tables_in(path: Path, layout: Layout) -> Iterator[Table]:
    """A table for each sheet that is not empty. Read its rows before asking for the next."""

    def fitness(row: Row) -> int:
        return len({layout.fields.get(cell.strip()) or field_named(cell) for cell in row} - {""})

    for sheet, cells in sheets_of(path, fitness):
        rows = ((number, row) for number, row in enumerate(cells, 1) if any(map(str.strip, row)))
        if top := list(islice(rows, TOP_ROWS)):
            widths = [sum(map(bool, row)) for _, row in top]
            wide = [i for i, width in enumerate(widths) if width >= min(2, max(widths))]  # not a caption
            known = [i for i, (_, row) in enumerate(top) if fitness(row) > 1]
            at = max(known, key=lambda i: fitness(top[i][1]), default=0 if _is_lone_header(top[0][1]) else wide[0])
            header, body = (top[at][1], top[at + 1 :]) if layout.headed else ([], top)
            labels = _labels(header, max(len(row) for _, row in top))
            yield Table(sheet, labels, _fields(labels, layout), len(header) or MAX_COLUMNS, chain(body, rows))


def _is_lone_header(row: Row) -> bool:
    return len(row) == 1 and field_named(row[0]) in ESSENTIAL


def _labels(header: Row, width: int) -> list[str]:
    labels: list[str] = []
    for number, cell in enumerate(header + [""] * (width - len(header)), 1):
        label = cell.strip().replace("\0", "").encode(errors="replace").decode()
        labels.append(label if label and label not in labels else str(number))
    return labels


def _fields(labels: list[str], layout: Layout) -> list[str]:
    fields = [layout.fields.get(label, "") for label in labels]
    for column in sorted(range(len(labels)), key=lambda column: meaning_of(labels[column])):
        guess = field_named(labels[column])
        if labels[column] not in layout.fields and guess not in fields:
            fields[column] = guess
    if "PT" in labels and "UT" in labels and "ID" in labels:  # in Web of Science, ID holds keywords
        fields[labels.index("ID")], fields[labels.index("UT")] = "", "id"
    for column, label in enumerate(labels):
        if label not in layout.fields and re.fullmatch(r"(?i)(?:author|автор)[ _]?\d+", label):
            fields[column] = "author"
    return fields


def has_known_header(path: Path) -> bool:
    table = next(tables_in(path, Layout()), None)
    return table is not None and table.is_readable and len(set(table.fields) - {""}) > 2


def read_table(path: Path, layout: Layout | None = None) -> Iterator[Entry]:
    skipped, found = [], False
    for table in tables_in(path, layout or Layout()):
        if not table.is_readable:
            skipped.append(table.sheet)
            continue
        found = True
        for number, row in table.rows:
            cells = [cell.strip() for cell in row]
            if _holds_record(cells, table):
                place = f"sheet “{table.sheet}”, row {number}" if table.sheet else f"row {number}"
                yield entry_at(place, _convert, cells, table)
    if not found:
        raise UnreadableFile(NO_TITLE)
    yield from (Problem(f"sheet “{sheet}”", "It was not read: no column is headed as a title.") for sheet in skipped)


def _holds_record(cells: Row, table: Table) -> bool:
    """Not the header again, a line of totals, or a row with nothing in the columns that are read."""
    read = {name: cell for cell, name in zip(cells, table.fields, strict=False) if cell and name}
    is_total = next(filter(None, cells)).lower().rstrip(":") in TOTALS and read.keys().isdisjoint(("DOI", "issued"))
    return bool(read) and not is_total and any(c and c != label for c, label in zip(cells, table.labels, strict=False))


def _convert(cells: Row, table: Table) -> Fields:
    if not table.sheet and any(cells[table.width :]):
        raise BadRecord("This row has more cells than the header. Put quotation marks around text with separators.")
    fields: Fields = {}
    warnings = []
    for name, cell in zip(table.fields, cells, strict=False):
        cell = FORMULA_GUARD.sub("", cell)
        if not name or not cell or (cell.lower() in PLACEHOLDERS and name != "title"):
            continue
        if name in NUMBERS and DATE.fullmatch(cell):
            warnings.append(f"The {name} “{cell}” was left out: a spreadsheet has turned it into a date.")
        elif name in NUMBERS:
            fields[name] = re.sub(r'^="(.*)"$', r"\1", re.sub(r"^(\d+)[.,]0+$", r"\1", cell))
        else:
            fields[name] = f"{fields[name]}; {cell}" if name in fields else cell
    fields.setdefault("page", page_range(fields.get("first-page"), fields.get("last-page")))
    if cited := fields.get("references"):
        fields["references"] = list(map(_reference, cited.split("\n") if "\n" in cited else _split_list(cited)))
    return fields | {"warnings": warnings}


def _split_list(cited: str) -> list[str]:
    """Scopus and Web of Science put "; " between references. A part without a year is still the same reference."""
    references = [""]
    for part in cited.split("; "):
        if re.search(r"\b[12]\d{3}\b", references[-1]) and not part[:1].isdigit():
            references.append(part)
        else:
            references[-1] = f"{references[-1][:5000]}; {part}".removeprefix("; ")
    return references


def _reference(raw: str) -> Fields:
    return cited_in_web_of_science(raw) if re.match(r"[^,]+, \d{4}, [^a-z,]+(?:,|$)", raw) else {"raw": raw}


def preview(path: Path, layout: Layout, rows: int) -> tuple[list[str], list[str], list[Row]]:
    """The labels, fields and first rows of the first table that can be read, or else of the first."""
    previews = []
    for table in tables_in(path, layout):
        first = [[cell.encode(errors="replace").decode() for cell in row] for _, row in islice(table.rows, rows)]
        previews.append((table.labels, table.fields, first))
        if table.is_readable:
            return previews[-1]
    if not previews:
        raise UnreadableFile("This table is empty.")
    return previews[0]
