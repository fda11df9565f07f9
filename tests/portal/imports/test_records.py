import json
import sys
from io import BytesIO, TextIOWrapper

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from portal.catalogue.models import Collection, Mention, Source, Upload, Work
from portal.ingest import records, states, tasks
from portal.ingest.storing import store_file
from tests.support.catalogue import invented, titled_edges, work_of
from tests.support.papers import CITED, CRABS, HANDBOOK, TIDES, papers


def json_lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


def held_titles():
    return sorted(Work.objects.public().filter(held=True).values_list("title", flat=True))


def test_a_record_and_its_pdf_become_one_work_and_reference_lists_become_citations(command, tmp_path):
    (tmp_path / "tides.pdf").write_bytes(papers()["tides.pdf"])
    rows = [{"raw": CITED[TIDES]}, {"volume": 3}, {"title": CRABS, "references": [CITED[TIDES], CITED[HANDBOOK]]}]
    (tmp_path / "list.jsonl").write_bytes(json_lines(rows))
    printed = command("ingest", tmp_path / "tides.pdf", tmp_path / "list.jsonl", status=1)
    assert "list.jsonl: line 2: This record has no title" in printed
    assert "2 records imported, 1 refused" in printed
    assert held_titles() == [CRABS, TIDES]
    assert {(CRABS, TIDES), (CRABS, HANDBOOK), (TIDES, HANDBOOK)} <= titled_edges()
    assert Work.objects.get(title=HANDBOOK).citation_count == 2


def test_standard_input_and_columns_by_option(command, monkeypatch, tmp_path):
    for content in (papers()["tides.pdf"], b"@book{a, title={Piped}}"):
        monkeypatch.setattr(sys, "stdin", TextIOWrapper(BytesIO(content)))
        assert "1 added" in command("ingest", "-")
    (tmp_path / "a.csv").write_text("Работа;Когда\nМхи на крышах;2014\n")
    assert "No column is headed" in command("ingest", tmp_path / "a.csv", status=1)
    command("ingest", tmp_path / "a.csv", "--column", "Работа=title", "--column", "Когда=year")
    assert held_titles() == ["Piped", TIDES, "Мхи на крышах"]


@pytest.fixture
def export(library, monkeypatch):
    monkeypatch.setattr(records, "BATCH_MENTIONS", 4)
    content = json_lines(invented(number, references=[invented(100)]) for number in range(9))
    return store_file(Collection.objects.create(name="Shores"), "export.jsonl", BytesIO(content)).source


def assert_imported_once(source):
    tasks.sweep()
    source = Source.objects.get(id=source.id)
    assert (source.state, source.record_file.records, source.mentions.count()) == ("done", 9, 18)
    assert work_of(invented(100)).citation_count == 9


def test_an_import_that_dies_goes_on_where_it_was(export):
    def die(count):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        records.import_records(export, die)
    assert export.mentions.count() == 4
    assert_imported_once(export)


def test_two_imports_of_one_file_at_once(export):
    records.import_records(export, lambda count: tasks.read(export.id))
    assert_imported_once(export)


def test_a_cancelled_import_shows_nothing_until_it_is_retried(export, librarian):
    records.import_records(export, lambda count: states.cancel(Source.objects.all()))
    tasks.sweep()
    page = f"/add/{Collection.objects.get().id}/"
    assert "Cancelled: 1." in librarian.get(page).text
    assert not Work.objects.exists()
    librarian.post(f"{page}control/", {"retry": Upload.objects.get().id})
    assert_imported_once(export)


def test_correcting_the_columns_replaces_the_records(librarian):
    table = "Название;Работа\nБотанический журнал;Мхи на крышах\nБотанический журнал;Лишайники городов\n"
    page = librarian.post("/add/", {"name": "Shores"}).url
    librarian.post(page, {"files": SimpleUploadedFile("a.csv", table.encode())})
    columns = f"/add/records/{Upload.objects.get().id}/"
    assert "Лишайники городов" in librarian.get(columns).text
    assert "Choose the column" in librarian.post(columns, {"headed": "on"}).text
    librarian.post(columns, {"column-1": "container-title", "column-2": "title", "headed": "on"})
    assert held_titles() == ["Лишайники городов", "Мхи на крышах"]
    assert Mention.objects.count() == 2
