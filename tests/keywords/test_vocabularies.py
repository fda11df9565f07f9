import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from extraction.errors import UnreadableFile
from extraction.keywords.concepts import DEEPEST, cut_loops, terms_of
from extraction.keywords.vocabularies import read_vocabulary

TREE = [("10", "Почвы", "Soils", ""), ("10.01", "Торф, сапропель", "Peat", "10")]
TURTLE = """@prefix skos: <http://www.w3.org/2004/02/skos/core#> . @prefix : <http://example.org/> .
:all a skos:ConceptScheme; skos:prefLabel "Everything"@en .
:a skos:prefLabel "Почвы"@ru, "Soils"@en-GB, "Böden"@de; skos:notation "10"; skos:narrower :b .
:b skos:prefLabel "Торф, сапропель"@ru, "Peat"@en; skos:notation "10.01"; skos:altLabel "turf"@en ."""
RDF = """<?xml version="1.0"?>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://www.w3.org/2004/02/skos/core#">
<Concept rdf:about="#a"><notation>10</notation><prefLabel>Почвы</prefLabel><prefLabel>Soils</prefLabel></Concept>
<Concept rdf:about="#b"><notation>10.01</notation><prefLabel xml:lang="ru">Торф, сапропель</prefLabel>
<prefLabel xml:lang="en">Peat</prefLabel><broader rdf:resource="#a"/></Concept></rdf:RDF>"""


@pytest.fixture
def read(tmp_path):
    def read(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return read_vocabulary(tmp_path / name)

    return read


def tree(vocabulary):
    codes = {concept.key: concept.code for concept in vocabulary.concepts}
    return [(concept.code, concept.ru, concept.en, codes.get(concept.broader, "")) for concept in vocabulary.concepts]


@pytest.mark.parametrize(
    "name, text, encoding",
    [
        ("a.tsv", "code\tru\ten\n10\tПочвы\tSoils\n10.01\tТорф, сапропель\tPeat\n", "utf-8"),
        ("a.txt", "10\tПочвы\tSoils\r\n10.01\tТорф, сапропель\tPeat\r\n", "utf-16"),
        ("a.csv", "Рубрикатор;;\n\nEnglish;КОД;Название\nSoils;10;Почвы\n;;\nPeat;10.01;Торф, сапропель\n", "cp1251"),
        ("a.csv", 'code,ru,en,broader\n10,Почвы,Soils,\n10.01,"Торф, сапропель",Peat,soils\n', "utf-8-sig"),
        ("a.txt", "10. Почвы = Soils\n\n10.01 Торф, сапропель = Peat\n", "utf-8"),
        ("a.ttl", TURTLE, "utf-8"),
        ("a.rdf", RDF, "utf-8"),
    ],
)
def test_each_form_of_a_file_gives_the_same_tree(read, name, text, encoding):
    assert tree(read(name, text, encoding)) == TREE


def test_a_workbook_gives_it_too(tmp_path):
    workbook = Workbook()
    for row in [("code", "ru", "en"), *(row[:3] for row in TREE)]:
        workbook.active.append(row)
    workbook.save(tmp_path / "a.xlsx")
    assert tree(read_vocabulary(tmp_path / "a.xlsx")) == TREE


@pytest.mark.parametrize(
    "codes, parents",
    [
        ("00 004 004.4 004.41 004.4'2", ["", "00", "004", "004.4", "004.4"]),
        ("1 1.1 1.10 10", ["", "1", "1", ""]),
        ("1 2 3 4 5 6 7 8 9 10 11", [""] * 11),
    ],
)
def test_codes_nest_as_their_scheme_means(read, codes, parents):
    rows = "".join(f"{code}\tterm {code}\n" for code in codes.split())
    assert [row[3] for row in tree(read("a.tsv", "code\ten\n" + rows))] == parents


def test_a_plain_list_keeps_commas_and_drops_repeats(read):
    concepts = read("a.txt", "salts, organic\nторф\nТорф\n5 G networks\n").concepts
    assert [concept.ru or concept.en for concept in concepts] == ["salts, organic", "торф", "5 G networks"]


def test_a_loop_and_an_unknown_broader_term_are_reported(read):
    vocabulary = read("a.csv", "term,broader,synonyms\nbog,fen,mire; moor\nfen,bog,\nmoss,plant,\n")
    assert [concept.broader for concept in vocabulary.concepts] == ["fen", "", ""]
    assert vocabulary.concepts[0].synonyms == ["mire", "moor"]
    assert len(vocabulary.warnings) == 2


@pytest.mark.parametrize(
    "name, text, cause",
    [
        ("a.txt", "\n", "no terms"),
        ("a.pdf", "%PDF-", "not supported"),
        ("a.ttl", TURTLE[:-20], "Turtle is broken"),
        ("a.rdf", RDF[:-20], "RDF/XML is broken"),
        ("a.csv", "peat,soils\nloam,soils\n", "what column 2 holds"),
        ("a.txt", "peat " * 500, "too long"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(read, name, text, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read(name, text)


def test_one_overlong_heading_does_not_stop_a_rubricator(read):
    vocabulary = read("a.tsv", f"code\ten\n10\tSoils\n10.01\t{'peat ' * 500}\n")
    assert [len(concept.en) for concept in vocabulary.concepts] == [5, 1000]
    assert vocabulary.warnings == ["The name of “10.01” is cut to 1,000 characters."]


def test_a_heading_is_cut_into_terms():
    assert terms_of("Optics. Lasers (devices)") == ["Optics", "Lasers"]
    assert terms_of("St. Petersburg") == ["St. Petersburg"]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 50), min_size=50, max_size=50))
def test_any_links_become_a_tree(parents):
    broader = {str(child): str(parent or "") for child, parent in enumerate(parents, 1)}
    cut_loops(broader)
    for key in broader:
        for _ in range(DEEPEST):
            key = broader.get(key, "")
        assert key == ""
