import csv
import io
import json

import pytest
from django.core.management import CommandError, call_command
from openpyxl import load_workbook

from portal.reports.reports import REPORTS
from tests.portal.reports.worked_graph import RECORDS
from tests.support.catalogue import add_paper, invented


@pytest.fixture
def command(capfdbinary):
    def run(*arguments):
        call_command("report", *arguments)
        return capfdbinary.readouterr().out

    return run


def test_pages_files_and_the_command_agree(client, ids, command):
    for name in REPORTS:
        rows = json.loads(command(name, "--format", "json"))
        assert rows
        assert rows == json.loads(client.get(f"/reports/{name}.json").getvalue())
        shown = client.get(f"/reports/{name}/").context["rows"]
        assert [{key: row[key] for key in rows[0]} for row in shown] == rows
        header, *lines = load_workbook(io.BytesIO(command(name, "--format", "xlsx"))).active.values
        assert [dict(zip(header, line, strict=True)) for line in lines] == rows
        lines = list(csv.DictReader(io.StringIO(command(name).decode("utf-8-sig"))))
        assert [line.get("citations", "None") for line in lines] == [str(row.get("citations")) for row in rows]


def test_spreadsheets_keep_cyrillic_and_run_no_formula(client, ids):
    add_paper(invented(8), [invented(9, title="{=SUM(A1:A9)}")])
    content = client.get("/reports/wanted.csv").getvalue()
    assert content.startswith(b"\xef\xbb\xbf")
    assert next(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))["title"] == "'" + RECORDS["X"]["title"]
    book = load_workbook(io.BytesIO(client.get("/reports/wanted.xlsx?since=1990").getvalue()))
    titles = [(cell.value, cell.data_type) for cell in book.active["B"][1:]]
    assert titles == [(RECORDS["X"]["title"], "s"), ("{=SUM(A1:A9)}", "s")]
    assert ("Published from", "1990") in book["About"].values


def test_the_commands_options(ids, command):
    options = ["--collection", "core", "--published", "2010..2011", "--received", "2012", "--format", "json"]
    rows = json.loads(command("authors", *options, "--self-citations", "no-author"))
    assert [(row["id"], row["citations"]) for row in rows] == [(ids.Ash, 4), (ids.Birch, 1)]
    assert [row["citations"] for row in json.loads(command("wanted", "--collection", "Core", "--format", "json"))] == [
        2
    ]
    with pytest.raises(CommandError, match="no range of years"):
        command("impact", "--published", "2010..")
    assert len(json.loads(command("works", "--limit", "2", "--format", "json"))) == 2
    for wrong, cause in [
        (["--collection", "Cora"], "Core, Extra"),
        (["--author", "999999"], "Author: The library has none"),
        (["--published", "2015..2010"], "before the first"),
        (["--self-citations", "no-author"], "only where an author is counted"),
        (["--year", "2012"], "are for impact"),
        (["--order", "size"], "citations, independent"),
    ]:
        with pytest.raises(CommandError, match=cause) as error:
            command("works", *wrong)
        assert error.value.returncode == 2


def test_an_empty_library_has_empty_reports(client, library, command):
    for name in REPORTS:
        assert json.loads(command(name, "--format", "json")) == []
        assert client.get(f"/reports/{name}/").status_code == 200
    assert b"citations" in command("works")
