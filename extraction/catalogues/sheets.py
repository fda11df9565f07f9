"""The cells of CSV and XLSX files."""

import csv
import re
import zipfile
import zlib
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

from extraction.catalogues.text_files import MAX_RECORD, lines_of
from extraction.errors import UnreadableFile

Row = list[str]
Sheet = tuple[str, Iterator[Row]]  # a CSV file is one sheet without a name

TOP_ROWS = 30  # a header is looked for among these
MAX_COLUMNS = 500
FENCE = re.compile(r"```\w*")  # around a table copied from Markdown
MAX_WORKBOOK_BYTES = 1 << 30
MAX_SHARED_TEXT_BYTES = 300 << 20  # this part is held in memory

DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, OSError, SyntaxError, TypeError, ValueError)
DAMAGED = "This workbook is damaged. Open it and save it again."

csv.field_size_limit(MAX_RECORD)


def sheets_of(path: Path, fitness: Callable[[Row], int], keep_spaces: bool = False) -> Iterator[Sheet]:
    """`fitness` rates a row as a header; the separator that gives the best one is the file's.

    `keep_spaces` keeps the spaces that begin a cell, unless the header shows that they belong to the separator.
    """
    with path.open("rb") as file:
        signature = file.read(4)
    if signature == b"\xd0\xcf\x11\xe0":
        raise UnreadableFile("This workbook is in the old XLS format or has a password. Save it as XLSX or CSV.")
    if signature == b"PK\3\4":
        yield from _worksheets(path)
        return
    top = list(islice(lines_of(path), TOP_ROWS))

    def rating(separator: str) -> tuple[int, int]:
        rows = list(csv.reader(top, delimiter=separator))
        return max(map(fitness, rows), default=0), min((len(row) for row in rows[:3] if row), default=0)

    separator = max("\t;,|", key=rating)
    header = max(csv.reader(top, delimiter=separator), key=fitness, default=[])
    yield "", _csv_rows(lines_of(path), separator, not keep_spaces or any(cell.startswith(" ") for cell in header))


def _csv_rows(lines: Iterator[str], separator: str, skip_spaces: bool) -> Iterator[Row]:
    """A stray quotation mark stays in its own line, instead of swallowing the rows after it."""
    taken: list[str] = []  # the lines of the row being read
    returned: deque[str] = deque()

    def feed() -> Iterator[str]:
        while line := returned.popleft() if returned else next(lines, ""):
            taken.append(line)
            yield line

    while True:
        try:
            for row in csv.reader(feed(), delimiter=separator, skipinitialspace=skip_spaces, strict=True):
                taken.clear()
                yield [] if len(row) == 1 and FENCE.fullmatch(row[0]) else row[:MAX_COLUMNS]
            return
        except csv.Error:
            line, *others = taken
            taken.clear()
            returned.extendleft(reversed(others))
            literal = line.count('"') % 2 or separator == "\t"  # tab-separated files seldom quote their cells
            yield next(
                csv.reader([line], delimiter=separator, quoting=csv.QUOTE_NONE if literal else csv.QUOTE_MINIMAL)
            )


def _worksheets(path: Path) -> Iterator[Sheet]:
    from openpyxl import load_workbook  # slow to import

    with path.open("rb") as file:
        try:
            sizes = {member.filename: member.file_size for member in zipfile.ZipFile(file).infolist()}
            if sum(sizes.values()) > MAX_WORKBOOK_BYTES or sizes.get("xl/sharedStrings.xml", 0) > MAX_SHARED_TEXT_BYTES:
                raise UnreadableFile("This workbook is too large. Save it as CSV.")
            workbook = load_workbook(file, read_only=True, data_only=True, keep_links=False)
        except DAMAGE as error:
            raise UnreadableFile(DAMAGED) from error
        for sheet in workbook.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # some programs state them wrongly
                yield sheet.title, _cells(sheet.iter_rows(values_only=True))


def _cells(rows: Iterable[tuple[object, ...]]) -> Iterator[Row]:
    try:
        for row in rows:
            yield ["" if cell is None else str(cell).replace("_x000D_", "") for cell in row[:MAX_COLUMNS]]
    except DAMAGE as error:
        raise UnreadableFile(DAMAGED) from error
