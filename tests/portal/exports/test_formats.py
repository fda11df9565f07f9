import csv
import io
import json

import networkx
import pytest
from django.core.management import CommandError, call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.catalogues import read_records
from extraction.record import issued_in
from extraction.tidying import SAFE_RULES, clean
from portal.catalogue.models import Author
from portal.exports.bibtex import bibtex_entry
from portal.exports.csl import csl_item
from portal.exports.ris import ris_entry
from portal.exports.spreadsheets import csv_lines
from tests.support.catalogue import add_paper, invented, work_of

WRITERS = {
    "bib": bibtex_entry,
    "ris": ris_entry,
    "json": lambda id, record: json.dumps([csl_item(id, record)]),
}
RECORDS = [
    {
        "type": "article-journal",
        "title": r"100% of DNA & R_2 {in $5 C# -- a\b ~ x^2",
        "author": [
            {"family": "Воронцов", "given": "К. В."},
            {"family": "van der Berg", "given": "Anna"},
            {"literal": "Food and Drink Guild"},
        ],
        "container-title": "Ёлки & палки",
        "issued": issued_in(2003),
        "volume": "12",
        "issue": "4",
        "page": "16-23",
        "DOI": "10.5555/a_b%c",
        "ISSN": "0378-5955",
        "URL": "https://example.org/~a_b?c=1&d=%20",
        "abstract": "First sentence. Second.",
        "keywords": ["green roofs", "мох"],
    },
    {
        "type": "book",
        "title": "Лишайники",
        "editor": [{"family": "Орлов", "given": "Ю. П."}],
        "publisher": "Наука",
        "publisher-place": "М.",
        "issued": issued_in(1999),
        "ISBN": "9780306406157",
        "number-of-pages": "250",
        "edition": "2",
    },
    {"type": "paper-conference", "title": "Walls", "container-title": "Proc. Stone", "page": "e12"},
    {"type": "chapter", "title": "Floors", "container-title": "Stone habitats", "publisher": "Quarry Press"},
    {"type": "thesis", "title": "Рост мхов", "institution": "ТГУ", "number-of-pages": "22"},
]


def imported_again(record, suffix, folder):
    path = folder / f"export.{suffix}"
    path.write_text(WRITERS[suffix](7, record), encoding="utf-8")
    (again,) = read_records(path)
    return {field: again.get(field) for field in record}


@pytest.mark.parametrize("suffix", WRITERS)
def test_an_export_imports_again(suffix, tmp_path):
    for record in RECORDS:
        assert imported_again(record, suffix, tmp_path) == record

    @settings(derandomize=True, max_examples=60, deadline=None)
    @given(st.text("aZя{}\\%&$#_~^-`'\"@=,?", max_size=12))
    def any_title(middle):
        record = {"title": f"Of {middle}x roofs", "volume": "3"}
        without_tex = clean(record["title"], SAFE_RULES).text
        assert imported_again(record, suffix, tmp_path) == record | {"title": without_tex}

    any_title()


def test_a_spreadsheet_gets_no_formula():
    text = "".join(csv_lines(["название"], [["=1+1", " @x", "-a", "a;=b", "a-b", -3, None]]))
    assert text == "\ufeffназвание\r\n'=1+1,' @x,'-a,a;'=b,a-b,-3,\r\n"


CITING, FIRST, SECOND = invented(1, title="=Roofs <&> \x0b walls"), invented(2), invented(3, page="1-12")


@pytest.fixture
def papers(library):
    add_paper(CITING, cites=[SECOND, FIRST])


def downloaded(client, address):
    response = client.get(address)
    assert response.streaming
    return b"".join(response.streaming_content)


def test_the_catalogue_as_a_graph_and_a_table(papers, client):
    ids = [str(work_of(record).id) for record in (CITING, FIRST, SECOND)]
    graph = networkx.parse_graphml(downloaded(client, "/export/catalogue.graphml"))
    assert set(graph.edges) == {(ids[0], ids[1]), (ids[0], ids[2])}
    assert (graph.nodes[ids[0]]["label"], graph.nodes[ids[1]]["citations"]) == ("=Roofs <&> walls", 1)
    assert not networkx.parse_graphml(downloaded(client, f"/export/work/{ids[0]}.graphml")).edges
    table = downloaded(client, "/export/catalogue.csv").decode("utf-8-sig")
    rows = {row["id"]: row for row in csv.DictReader(io.StringIO(table))}
    assert (rows[ids[0]]["title"], rows[ids[2]]["pages"]) == ("'=Roofs <&> walls", "1–12")


def test_every_list_is_exported(papers, client):
    citing, first = work_of(CITING), work_of(FIRST)
    author = Author.objects.filter(authorships__work=first).first()
    for address, expected in [
        (f"references/{citing.id}.csl-json", [SECOND, FIRST]),
        (f"citing/{first.id}.csl-json", [CITING]),
        (f"author/{author.id}.csl-json", [FIRST]),
        (f"author-citing/{author.id}.csl-json", [CITING]),
        (f"venue/{first.venue_id}.csl-json", [FIRST]),
        (f"collection/{citing.holdings.get().collection_id}.csl-json", [CITING]),
        ("search.csl-json?q=journal&order=date&year=1992..", [SECOND, FIRST]),
        ("search.csl-json?q=nothing", []),
    ]:
        items = json.loads(downloaded(client, f"/export/{address}"))
        assert [item["title"] for item in items] == [record["title"] for record in expected], address
    for address in ("catalogue.jsonl", f"nothing/{citing.id}.ris", "work/999999.ris", f"venue/{'9' * 30}.ris"):
        assert client.get(f"/export/{address}").status_code == 404


def test_the_command(papers, capsysbinary):
    def entries(*options):
        call_command("export", "--format", "ris", *options)
        return capsysbinary.readouterr().out.count(b"TY  - ")

    assert [entries(), entries("--held"), entries("--collection", "Papers")] == [3, 1, 1]
    assert entries("--query", "year:1992..") == 2
    with pytest.raises(CommandError, match="no public collection"):
        entries("--collection", "Other")
