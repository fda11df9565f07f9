import json

import pytest

from extraction.catalogues import holds_records
from extraction.errors import UnreadableFile
from tests.catalogues.samples import (
    ARTICLE,
    CROSSREF,
    DATACITE,
    FILES,
    OPENALEX,
    TEXTS,
    TITLE,
    iso_2709,
    marc,
    read,
    titles_and_places,
)

RUSSIAN = "Мхи на черепичных крышах северных городов"


def described(record):
    return {field: value for field, value in record.items() if field not in ("id", "PMID", "original")}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_record_with_or_without_its_suffix(tmp_path, name):
    for saved_as in (name, "export.txt"):
        assert list(map(described, read(tmp_path, saved_as, FILES[name]))) == [ARTICLE]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
@pytest.mark.parametrize("name", ["a.bib", "a.ris", "a.enw", "a.nbib", "a.isi", "csl.json", "csl.jsonl", "ru.csv"])
def test_files_saved_on_windows(tmp_path, name, encoding):
    text = TEXTS[name].replace("ü", "u").replace("Tidal sorting of gravel", RUSSIAN).replace("\n", "\r\n")
    (record,) = read(tmp_path, name, text.encode(encoding))
    assert (record["title"], record["page"]) == (f"{RUSSIAN} on sheltered beaches", "45-61")


def test_utf_8_is_not_outvoted_by_an_unusual_script_or_a_stray_byte(tmp_path):
    content = f"TY  - JOUR\nTI  - {RUSSIAN} 拎杆拉胶\nER  -\n".encode() + b"TY  - JOUR\nTI  - Caf\xe9\nER  -\n"
    assert titles_and_places(read(tmp_path, "a.ris", content)) == [f"{RUSSIAN} 拎杆拉胶", "line 4"]


@pytest.mark.parametrize(
    ("title", "encoding"), [(RUSSIAN, "cp1251"), (RUSSIAN, "cp866"), ("Études françaises à Montréal", "cp1252")]
)
def test_one_record_tells_the_code_page_of_an_english_file(tmp_path, title, encoding):
    content = "Title\n20°\n" + f"{TITLE * 40}\n" * 200 + title
    assert read(tmp_path, "a.csv", content.encode(encoding))[-1]["title"] == title


@pytest.mark.parametrize("encoding", ["cp1251", "cp866", "koi8_r", "utf-8"])
def test_rusmarc_in_any_code_page(tmp_path, encoding):
    record = marc(f"2001$a{RUSSIAN}$eавтореф. дис. канд. биол. наук", "210 $aМосква$d2014", "700 $aВересокова$bА. Н.")
    (read_back,) = read(tmp_path, "a.iso", iso_2709(record, encoding))
    assert (read_back["title"], read_back["kind"]) == (RUSSIAN, "thesis_abstract")
    assert read_back["author"] == [{"family": "Вересокова", "given": "А. Н."}]


def test_marc_8_accents(tmp_path):
    assert read(tmp_path, "a.mrc", iso_2709(marc("245 $aLa m\xe2emoire."), "latin-1"))[0]["title"] == "La mémoire"


def test_a_rusmarc_volume_takes_what_it_lacks_from_its_set(tmp_path):
    whole = marc("2001$aЗадачи", "210 $aСПб.$cНева$d1997-", "700 $aБарсуков$bВ. Н.")
    whole.add_ordered_field(type(whole.fields[0])("001", data="set-1"))
    volume = marc("2000$aВып. 13", "210 $d1999", "461 $1001set-1$12001 $aЗадачи$vВып. 13")
    first, _ = read(tmp_path, "a.iso", volume.as_marc() + b"\r\n" + whole.as_marc())
    assert (first["title"], first["publisher"], first["issued"]) == (
        "Задачи. Вып. 13",
        "Нева",
        {"date-parts": [[1999]]},
    )
    assert first["author"] == [{"family": "Барсуков", "given": "В. Н."}]


def book(title):
    return marc(f"245 $a{title}").as_marc()


@pytest.mark.parametrize(
    ("name", "content", "place"),
    [
        ("a.bib", "@book{a, title={One}}\n@book{b, title={Open\n@book{a, title={Two}}\n", "line 2"),
        ("a.bib", "@book{a, title={One}}\n@book{b, title={A}\n year=1999}\n@book(c, title={Two})\n", "line 2"),
        ("a.ris", "TY  - BOOK\nTI  - One\nTY  - BOOK\nVL  - 3\nER  -\nTY  - BOOK\nTI  - Two", "line 3"),
        ("a.jsonl", '{"title": "One"}\n\n{"title": \n{"title": "Two"}', "line 3"),
        ("a.json", '[{"title": "One"}, 7, {"title": "Two"}]', "record 2"),
        ("a.csv", "Title,Year\nOne,2001\nSand, silt,2002\nTwo,2003\n", "row 3"),
        ("a.mrc", book("One") + b"99999" + book("Cut")[5:30] + b"\x1d" + book("Two"), "record 2"),
        ("a.xml", "<records><dc><title>One</title></dc>\n<dc/><dc><title>Two</title></dc></records>", "line 2"),
    ],
)
def test_a_bad_record_is_reported_by_position_and_the_others_are_kept(tmp_path, name, content, place):
    assert titles_and_places(read(tmp_path, name, content)) == ["One", place, "Two"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", '[{"title": "One"}, {"title": "Tw'),
        ("a.xml", "<records><dc><title>One</title></dc><dc><title>Tw</dc>"),
    ],
)
def test_a_file_that_breaks_off_keeps_what_came_before(tmp_path, name, content):
    assert titles_and_places(read(tmp_path, name, content)) == ["One", "after record 1"]


def test_xml_entities_are_never_expanded(tmp_path):
    (tmp_path / "other.txt").write_text("private")
    for value in ('"expanded"', f'SYSTEM "{(tmp_path / "other.txt").as_uri()}"'):
        with pytest.raises(UnreadableFile, match="entities"):
            read(tmp_path, "a.xml", f"<!DOCTYPE dc [<!ENTITY e {value}>]><dc><title>&e;</title></dc>")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.bib", "", "empty"),
        ("a.ris", "Just a note", "TY"),
        ("a.xml", "<html><p>Hello</p></html>", "no MARCXML"),
        ("a.json", '{"a":' * 5000, "nested"),
        ("a.json", "[" * 500_000, "nested"),
        ("a.csv", "Colour,Size\nred,3\n", "No column"),
        ("a.xlsx", "PK\3\4 and no more", "damaged"),
    ],
    ids=lambda value: value[:12],
)
def test_a_file_that_cannot_be_read_names_the_cause(tmp_path, name, content, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(tmp_path, name, content)


def test_documents_are_not_taken_for_records(tmp_path):
    for text in ("[1] Smith A. Growth. 2001.\n", "Title\n\nAuthor, Year, Journal\n" * 2, "{\\rtf1 Hello}", "<html>"):
        (tmp_path / "paper.txt").write_text(text)
        assert not holds_records(tmp_path / "paper.txt")


def test_bibtex_markup_and_inheritance(tmp_path):
    content = r"""%@book{old, title={Commented out}}
@inproceedings{a, title={50% of {DNA} \& \emph{all} $\alpha$ \texttt{rays}}, author={{Sand and Silt Ltd}}, crossref={P}}
@proceedings{p, title={Shore Days}, year={2003}}"""
    paper, _ = read(tmp_path, "a.bib", content)
    assert (paper["title"], paper["author"]) == ("50% of DNA & all α rays", [{"literal": "Sand and Silt Ltd"}])
    assert (paper["container-title"], paper["issued"]) == ("Shore Days", {"date-parts": [[2003]]})


def test_reference_lists(tmp_path):
    def cited(name, content):
        return read(tmp_path, name, content if isinstance(content, str) else json.dumps(content))[0]["references"]

    science = cited("a.isi", "PT J\nTI A\nCR BACH T, 2005, OPT EXPRESS, V13, P9890, DOI 10.1364/O.1\n   Anon\nER\n")
    assert [science[0][field] for field in ("volume", "page", "DOI")] == ["13", "9890", "10.1364/O.1"]
    assert science[1] == {"raw": "Anon"}
    listed = [{"unstructured": "Smith A. Growth."}, {"key": "empty"}, {"volume-title": "Tides", "year": "1995"}]
    assert [r.get("raw") or r["title"] for r in cited("a.json", CROSSREF | {"reference": listed})] == [
        "Smith A. Growth.",
        "Tides",
    ]
    related = [{"relationType": kind, "relatedIdentifierType": "DOI", "relatedIdentifier": f"10.1234/{kind}"}
               for kind in ("Cites", "IsCitedBy")]  # fmt: skip
    assert [r["DOI"] for r in cited("a.json", DATACITE | {"relatedIdentifiers": related})] == ["10.1234/Cites"]
    citing = OPENALEX | {
        "id": "https://openalex.org/W2",
        "referenced_works": [OPENALEX["id"], "https://openalex.org/W3"],
    }
    record, _ = read(tmp_path, "a.json", json.dumps([citing, OPENALEX]))
    assert [reference["title"] for reference in record["references"]] == [TITLE]
    assert "outside this file" in record["warnings"][0]


@pytest.mark.parametrize("name", ["a.bib", "a.ris"])
def test_no_break_spaces_from_a_web_page(tmp_path, name):
    assert list(map(described, read(tmp_path, name, FILES[name].decode().replace(" ", "\xa0")))) == [ARTICLE]


def test_a_dash_after_a_tag_and_a_comment_after_a_field(tmp_path):
    assert read(tmp_path, "a.ris", "TY  - JOUR\nTI  – Peat\nER  -\n")[0]["title"] == "Peat"
    assert read(tmp_path, "a.bib", "@misc{a,\n year = 2001, % check\n title = {Peat}\n}")[0]["title"] == "Peat"
