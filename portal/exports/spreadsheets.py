"""CSV that a spreadsheet opens as it was meant."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence

BYTE_ORDER_MARK = "\ufeff"  # without it Excel does not read the file as UTF-8
# Excel splits at semicolons where the decimal mark is a comma, so text after one can begin a cell too.
_FORMULA = re.compile(r'^(?=\s*[=+@-])|(?<=[;\r\n])(?="*[=+@-])')


class _Echo:
    def write(self, line: str) -> str:
        return line


def csv_lines(header: Sequence[object], rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """Numbers stay numbers, and text stays text."""
    writer = csv.writer(_Echo())
    yield BYTE_ORDER_MARK + writer.writerow(map(_cell, header))
    for row in rows:
        yield writer.writerow(map(_cell, row))


def _cell(value: object) -> object:
    return _FORMULA.sub("'", value) if isinstance(value, str) else value
