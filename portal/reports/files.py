"""A report as a file."""

from collections.abc import Iterator
from datetime import date
from io import BytesIO
from typing import Any

import orjson
from django.utils.translation import gettext as _

from portal.exports.spreadsheets import csv_lines
from portal.reports.forms import ScopeForm
from portal.reports.tables import Table

MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
}
SHEET_ROWS = 1_048_575  # Excel's limit, less the header
DOWNLOADED_ROWS = 20_000  # a workbook cannot be streamed, so a larger one is left to the command
WIDTHS = {"title": 70, "name": 50, "authors": 40, "venue": 40, "doi": 28}


def workbook_limit(rows: int) -> int | None:
    """Where a page's download of so many rows is cut, if it is."""
    return DOWNLOADED_ROWS if rows > DOWNLOADED_ROWS else None


def report_file(format: str, table: Table, title: str, form: ScopeForm, limit: int | None = None) -> Iterator[bytes]:
    rows = table.rows(0, limit)
    if format == "csv":
        yield from map(str.encode, csv_lines(table.header, (list(row.values()) for row in rows)))
    elif format == "json":
        yield b"["
        for number, row in enumerate(rows):
            yield (b",\n" if number else b"\n") + orjson.dumps(row)
        yield b"\n]\n"
    else:
        about: list[list[Any]] = [[str(title)], [_("Citations are counted within this library only.")]]
        about += [[_("Date"), date.today()], *([each.label, str(each.value)] for each in form.conditions())]
        yield _workbook(table, limit, about)


def _workbook(table: Table, limit: int | None, about: list[list[Any]]) -> bytes:
    from xlsxwriter import Workbook

    content = BytesIO()
    as_text = {"strings_to_formulas": False, "strings_to_urls": False}
    with Workbook(content, {"constant_memory": True, "default_date_format": "yyyy-mm-dd", **as_text}) as book:
        sheet, notes = book.add_worksheet(_("Report")), book.add_worksheet(_("About"))
        for each in (sheet, notes):
            each.add_write_handler(str, type(each).write_string)  # or "{=A1}" would still be a formula
        for column, key in enumerate(table.header):
            sheet.set_column(column, column, WIDTHS.get(key.rpartition("_")[2], 14))
        sheet.freeze_panes(1, 0)
        sheet.write_row(0, 0, table.header, book.add_format({"bold": True}))
        for number, row in enumerate(table.rows(0, limit), 1):
            sheet.write_row(number, 0, row.values())
        notes.set_column(0, 1, 40)
        for number, line in enumerate(about):
            notes.write_row(number, 0, line)
    return content.getvalue()
