from datetime import datetime
from io import BytesIO

from openpyxl import Workbook

from extraction.catalogues import Layout
from extraction.record import year_of
from tests.catalogues.samples import read, titles_and_places


def workbook(**sheets):
    book, content = Workbook(), BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


def test_every_sheet_of_a_workbook_is_read_or_reported(tmp_path):
    content = workbook(
        Articles=[["Отчёт за год"], [], ["№", "Заглавие", "Дата", "Том"], [1, "Мхи", datetime(2014, 3, 1), 9.0]],
        Books=[["TITLE ", "Pages"], ["Tides", datetime(2020, 1, 12)]],
        Notes=[["Checked by", "Anna"]],
    )
    mosses, tides, notes = read(tmp_path, "list", content)
    assert mosses == {"title": "Мхи", "issued": {"date-parts": [[2014]]}, "volume": "9"}
    assert "page" not in tides
    assert tides["warnings"][0].startswith("sheet “Books”, row 2: The page")
    assert notes.place == "sheet “Notes”"


def test_a_layout_overrides_the_headers(tmp_path):
    content = "Работа;Название;Когда\nМхи;Ботанический журнал;2014\n"
    (record,) = read(tmp_path, "a.csv", content, Layout({"Работа": "title", "Название": "", "Когда": "issued"}))
    assert record == {"title": "Мхи", "issued": {"date-parts": [[2014]]}}
    headless = read(tmp_path, "a.csv", "Tides,1995\nCrabs,2014\n", Layout({"1": "title"}, headed=False))
    assert titles_and_places(headless) == ["Tides", "Crabs"]


def test_dates_in_any_spelling_and_a_warning_for_one_without_a_year(tmp_path):
    dates = ["15.03.2014", "March 2014", "2,014", "2014.0", "20140315", "[2014?]", "3/4/14", "n.d."]
    records = read(tmp_path, "a.tsv", "Title\tDate\n" + "".join(f"Tides\t{date}\n" for date in dates))
    assert list(map(year_of, records)) == [2014] * 6 + [None] * 2
    assert ["warnings" in record for record in records] == [False] * 6 + [True, False]


def test_a_single_column_of_citations_keeps_its_commas(tmp_path):
    records = read(tmp_path, "a.csv", "Citation\nSmith A, Jones B. Growth. Nature. 2001;12:34-56.\n")
    assert records == [{"raw": "Smith A, Jones B. Growth. Nature. 2001;12:34-56."}]


def test_a_column_of_references_is_split_where_a_reference_ends(tmp_path):
    cell = "Smith A.; Jones B., Growth, Nature, 12 (2001); Oak D. Crabs. Shores. 2014; 7:101"
    (record,) = read(tmp_path, "a.csv", f'Title,References\nTides,"{cell}"\n')
    assert [reference["raw"][:5] for reference in record["references"]] == ["Smith", "Oak D"]


def test_a_stray_quotation_mark_swallows_no_row(tmp_path):
    content = 'Title,Year\n"One,2001\nTwo,2002\n"Three\nlines",2003\n"Four,2004\nFive,2005\n'
    assert titles_and_places(read(tmp_path, "a.csv", content)) == ['"One', "Two", "Three lines", '"Four', "Five"]
