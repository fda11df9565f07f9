import re
import sys
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.contrib.auth.models import User
from django.core.management import CommandError

from portal.catalogue.models import Collection
from portal.management import LibraryCommand
from portal.reports.counting import Count
from portal.reports.files import MEDIA_TYPES, SHEET_ROWS, report_file
from portal.reports.reports import REPORTS
from portal.reports.scope import Clones, SelfCitations

SELF_CITATIONS = {
    "count": SelfCitations.COUNTED,
    "no-coauthors": SelfCitations.NOT_COAUTHORS,
    "no-author": SelfCitations.NOT_AUTHOR,
}


def _years(text: str) -> tuple[str, str]:
    if not (match := re.fullmatch(r"(\d*)\s*(\.\.|[-–—])?\s*(\d*)", text.strip())) or (match[3] and not match[2]):
        raise ArgumentTypeError("give a year or a range: 2015, 2010..2015, 2010.. or ..2015")
    return match[1], match[3] if match[2] else match[1]


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError("give a whole number from 1")
    return int(text)


def _wrong_call(message: str) -> CommandError:
    return CommandError(message, returncode=2)


def _collection(name: str | None) -> int | None:
    if name is None:
        return None
    known = dict(Collection.objects.values_list("name", "id"))
    fitting = [known[name]] if name in known else [id for n, id in known.items() if n.casefold() == name.casefold()]
    if len(fitting) != 1:
        raise _wrong_call(f"There is no collection named {name!r}. The library has: {', '.join(known) or 'none'}.")
    return fitting[0]


class Command(LibraryCommand):
    help = "Print citation counts of works, authors or venues, or another report."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("report", choices=REPORTS)
        add("--format", choices=MEDIA_TYPES, default="csv")
        add("--collection", metavar="NAME", help="count the works of this collection")
        add("--search", metavar="TEXT", help="count the works that this search finds")
        add("--author", metavar="ID", help="count this author's works")
        add("--venue", metavar="ID", help="count this venue's works")
        add("--held", choices=["yes", "no"], help="count the works that the library holds, or the others")
        add(
            "--published", type=_years, default=("", ""), metavar="YEARS", help="count works of these years: 2010..2015"
        )
        add("--received", type=_years, default=("", ""), metavar="YEARS", help="count citations made in these years")
        add("--cited-from", metavar="NAME", help="count citations made by this collection's works")
        add("--self-citations", choices=SELF_CITATIONS, default="count")
        add("--clones-once", action="store_true", help="count the citations of confirmed clones once")
        add("--year", help="for impact: the year of citation (default: the last complete one)")
        add("--fewest-works", metavar="N", help="for impact: leave out venues with fewer works in the five years")
        add("--order", metavar="COLUMN", help="the figure to rank by (default: the first)")
        add("--limit", type=_positive, metavar="N", help="print only the first rows")

    def handle(self, *args: Any, **options: Any) -> None:
        report, format, limit = REPORTS[options["report"]], options["format"], options["limit"]
        if format == "xlsx" and sys.stdout.isatty():
            raise _wrong_call("A workbook cannot be shown in a terminal. Add `> report.xlsx`.")
        if report.name != "impact" and (options["year"] or options["fewest_works"]):
            raise _wrong_call("--year and --fewest-works are for impact. Other reports take --published or --received.")
        data = {name: options[name] for name in ("author", "venue", "held", "year", "order")} | {
            "q": options["search"],
            "collection": _collection(options["collection"]),
            "citing-collection": _collection(options["cited_from"]),
            "self": SELF_CITATIONS[options["self_citations"]],
            "clones": Clones.ONCE if options["clones_once"] else Clones.APART,
            "least": options["fewest_works"],
        }
        data["since"], data["until"] = options["published"]
        data["citing-since"], data["citing-until"] = options["received"]
        form = report.form(data, User(is_staff=True))  # whoever runs commands can read every file anyway
        if not form.is_valid():
            raise CommandError(" ".join(form.problems()), returncode=2 if form.status() == 400 else 1)
        table = report.table(Count(report.fitted(form.scope)), form.cleaned_data)
        if options["order"] and options["order"] != table.order:
            orders = ", ".join(column.key for column in table.columns if table.order)
            raise _wrong_call(f"This report can be ranked by {orders}." if orders else "This report has one order.")
        if format == "xlsx" and len(table.ids[:limit]) > SHEET_ROWS:
            raise _wrong_call(f"A sheet holds {SHEET_ROWS:,} rows at most. Use --limit, or --format csv.")
        sys.stdout.buffer.writelines(report_file(format, table, report.title, form, limit))
