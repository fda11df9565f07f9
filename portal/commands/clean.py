"""Clean a column of a CSV file of wiki markup, tags and TeX, moving dictionary labels to a `labels` column."""

import re
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter, UserString
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from itertools import islice
from pathlib import Path

from extraction.catalogues.sheets import MAX_COLUMNS, TOP_ROWS, Row, sheets_of
from extraction.catalogues.text_files import open_text
from extraction.encoding import UNDECODED
from extraction.errors import UnreadableFile
from extraction.tidying import RULES, SAFE_RULES, Cleaned, clean
from portal.exports.spreadsheets import BYTE_ORDER_MARK, csv_lines
from portal.streams import on_disk, print_problem

Cleaner = Callable[[list[str]], list[Cleaned]]
Rows = Iterator[tuple[int, Row]]

LABELS = "labels"
BATCH_ROWS, SPARK_BATCH_ROWS = 500, 100_000
SIGNED_NUMBER = re.compile(r"[-+]\d*[.,]?\d+(?:[eE][-+]?\d+)?|-")


class WrongCall(Exception):
    """The message says what to change."""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", help='a CSV, TSV or XLSX file with a header, or "-" for standard input')
    parser.add_argument("--column", required=True, metavar="NAME", help="the header of the column to clean")
    parser.add_argument("--safe", action="store_true", help="only the rules that are safe for titles and names")
    parser.add_argument("--skip", action="append", default=[], choices=RULES[1:], help="leave out a rule; repeatable")
    parser.add_argument("--spark", metavar="MASTER", help="run on Apache Spark, such as local[2]")


def run(args: Namespace) -> int:
    with ExitStack() as stack:
        try:
            path = stack.enter_context(on_disk(args.file))
            header, rows = _table(path, args.column, args.file)
            table = _Cleaning(args.file, header, args.column)
            cleaner = _cleaner(args, stack)
        except OSError as error:
            raise UnreadableFile(f"{error.strerror}.") from error
        except WrongCall as error:
            print_problem(args.file, error)
            return 2
        lines = csv_lines(table.header, table.cleaned(rows, cleaner, SPARK_BATCH_ROWS if args.spark else BATCH_ROWS))
        sys.stdout.buffer.write(next(lines).removeprefix(BYTE_ORDER_MARK if _is_plain_utf8(path) else "").encode())
        sys.stdout.buffer.writelines(line.encode(errors="surrogateescape") for line in lines)
    sys.stdout.flush()
    print(table.report(), file=sys.stderr)
    return int(table.failed)


def _is_plain_utf8(path: Path) -> bool:
    """Any other file comes from a spreadsheet, which needs a byte order mark to open the result."""
    if path.suffix.lower() == ".xlsx":
        return False
    with open_text(path) as file:
        return file.encoding == "utf-8"


def _position(header: Row, name: str) -> int | None:
    if name in header:
        return header.index(name)
    return next((at for at, cell in enumerate(header) if cell.strip().casefold() == name.strip().casefold()), None)


def _table(path: Path, column: str, name: str) -> tuple[Row, Rows]:
    """The header and the rows below it, from the first sheet that has the column."""
    widest: Row = []
    for _, cells in sheets_of(path, lambda row: _position(row, column) is not None, keep_spaces=True):
        rows = ((number, row) for number, row in enumerate(cells, 1) if row)
        for above, (_, row) in enumerate(islice(rows, TOP_ROWS)):
            if _position(row, column) is not None:
                if above:
                    print_problem(name, f"Rows above the header were left out: {above}.")
                return row, rows
            widest = max(widest, row, key=len)
    if not widest:
        raise UnreadableFile("This file is empty.")
    raise WrongCall(f"No column is headed “{column}”. The headers are: {', '.join(widest)[:300]}")


def _cleaner(args: Namespace, stack: ExitStack) -> Cleaner:
    rules = frozenset(SAFE_RULES if args.safe else RULES).difference(args.skip)
    if not args.spark:
        return lambda texts: [clean(text, rules) for text in texts]
    try:
        from py4j.protocol import Py4JError

        from extraction.tidying.spark import spark_cleaner
    except ImportError as error:
        raise WrongCall("--spark needs Java 17 and the extra: pip install 'citarium[spark]'") from error
    try:
        return stack.enter_context(spark_cleaner(args.spark, rules))
    except (Py4JError, RuntimeError) as error:
        cause = " ".join(str(error).splitlines()[:2])
        raise WrongCall(f"Spark did not start on “{args.spark}”. Check the master and Java. {cause}") from error


class _Cleaning:
    def __init__(self, name: str, header: Row, column: str) -> None:
        if len(header) >= MAX_COLUMNS:
            raise UnreadableFile(f"This table is wider than the limit of {MAX_COLUMNS - 1} columns.")
        self.name, self.width = name, len(header)
        self.header = header if _position(header, LABELS) is not None else [*header, LABELS]
        self.text_at, self.labels_at = (_position(self.header, heading) or 0 for heading in (column, LABELS))
        if self.text_at == self.labels_at:
            raise WrongCall(f"The “{LABELS}” column receives the labels. Rename it to have it cleaned.")
        self.rows, self.changed, self.failed = 0, 0, False
        self.changed_by: Counter[str] = Counter()

    def cleaned(self, rows: Rows, cleaner: Cleaner, batch_rows: int) -> Iterator[Sequence[object]]:
        rows = ((number, row) for number, row in rows if self.width == 1 or any(map(str.strip, row)))
        while batch := list(islice(rows, batch_rows)):
            texts = [row[self.text_at] if self.text_at < len(row) else "" for _, row in batch]
            for (number, row), result in zip(batch, cleaner(texts), strict=True):
                cells = self._row(number, row, result)
                # The writer would put an apostrophe before a string that begins with a sign.
                yield [UserString(cell) if SIGNED_NUMBER.fullmatch(cell) else cell for cell in cells]

    def _row(self, number: int, row: Row, result: Cleaned) -> Row:
        self.rows += 1
        cells = row[: self.width] + [""] * (len(self.header) - min(len(row), self.width))
        if cause := self._fault(row) or result.refusal:
            print_problem(self.name, f"row {number}: {cause} It was left as it is.")
            self.failed = True
            return cells + row[self.width :]
        cells[self.text_at] = result.text
        if result.labels:
            earlier = filter(None, cells[self.labels_at].split("; "))
            cells[self.labels_at] = "; ".join(dict.fromkeys([*earlier, *result.labels]))
        self.changed += bool(result.changed_by)
        for rule in result.changed_by:
            self.changed_by[rule] += 1
        return cells

    def _fault(self, row: Row) -> str:
        if any(map(str.strip, row[self.width :])):
            return "This row has more cells than the header. Put quotation marks around text with separators."
        if UNDECODED.search("".join(row)):
            return "This row has bytes of another encoding than the rest. Save the file as UTF-8."
        return ""

    def report(self) -> str:
        counts = (f"  {rule:<14}{self.changed_by[rule]:>8}" for rule in RULES)
        return "\n".join([f"Changed {self.changed} of {self.rows} rows. Rows changed by each rule:", *counts])
