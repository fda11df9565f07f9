import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.record import year_of
from extraction.webpages.derivation import derive_rule
from extraction.webpages.page import Page
from extraction.webpages.reading import read_page
from extraction.webpages.rules import Rule
from tests.webpages.journal import ARTICLES, new_design, old_design


def page(design, number):
    return Page(design(ARTICLES[number - 1], number), f"https://sea.test/article/{number}")


def families(record):
    return [name["family"] for name in record["author"]]


@pytest.mark.parametrize("design", [old_design, new_design])
@pytest.mark.parametrize("example", [1, 2, 3])
def test_title_authors_and_year_learnt_from_any_page_hold_on_the_others(design, example):
    seen = ARTICLES[example - 1]
    typed = {"title": [seen["title"].upper()], "author": seen["authors"], "issued": [str(seen["year"])]}
    template = [derive_rule(page(design, example), field, values) for field, values in typed.items()]
    for number, article in enumerate(ARTICLES, 1):
        record = read_page(page(design, number), template).record
        assert (record["title"], year_of(record)) == (article["title"], article["year"])
        assert families(record) == [name.split()[0] for name in article["authors"]]


def test_values_inside_a_line_and_lists_typed_in_part():
    typed = {
        "volume": "11",
        "issue": "2",
        "page": "10-17",
        "udc": "551.1",
        "author": "И. И. Иванов, А. С. Петрова",
        "keywords": "приливы; Белое море",
        "abstract": "Рассмотрены наблюдения 2019 года.",
        "references": "Зубов Н. Н. Динамическая океанология. М., 1947. 430 с.",
        "pdf": "полный текст",
    }
    template = [derive_rule(page(old_design, 1), field, [value]) for field, value in typed.items()]
    reading = read_page(page(old_design, 2), template)
    record = reading.record
    assert [record[field] for field in ("volume", "issue", "page", "udc")] == ["12", "3", "20-27", "551.2"]
    assert (families(record), record["keywords"]) == (["Сидоров"], ARTICLES[1]["keywords"])
    assert record["abstract"] == "Рассмотрены наблюдения 2020 года. Сделаны выводы № 2."
    assert [cited["raw"][:6] for cited in record["references"]] == ["Зубов ", "Марчук"]
    assert (reading.pdf, reading.missing) == ("https://sea.test/files/2.pdf", ["title"])


def test_markers_separators_and_constants():
    template = [
        Rule("title", before="<H2>", after="</h2>"),
        Rule("author", before="Авторы:</td> <td>", after="</td>", separator=","),
        Rule("keywords", before="Ключевые слова", after="</p>"),
        Rule("references", before="<ol>", after="</ol>", separator="<li>"),
        Rule("pdf", before="</ol><a href='", after='"'),
        Rule("issue", before="Т. *, №", after="."),
        Rule("publisher", constant="Поморье"),
    ]
    reading = read_page(page(old_design, 3), template)
    record = reading.record
    assert (record["title"], families(record)) == (ARTICLES[2]["title"], ["Кузнецов", "Орлова", "Зайцев"])
    assert (record["keywords"], record["issue"], record["publisher"]) == (["нагоны"], "4", "Поморье")
    assert (len(record["references"]), reading.pdf, reading.missing) == (2, "https://sea.test/files/3.pdf", [])
    assert read_page(page(new_design, 3), template).missing == ["title", "author", "keywords", "references", "issue"]


@pytest.mark.parametrize("field", ["title", "author", "issued", "DOI", "pdf"])
@pytest.mark.parametrize("value", ["Нет такого", "...", ""])
def test_no_rule_comes_of_a_value_that_the_page_does_not_show(field, value):
    assert derive_rule(page(old_design, 1), field, [value]) is None


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251", "koi8-r"])
def test_russian_encodings(encoding):
    content = old_design(ARTICLES[0]).encode(encoding, errors="xmlcharrefreplace")
    assert read_page(Page.from_bytes(content), [Rule("title", "//h2")]).record["title"] == ARTICLES[0]["title"]


PIECES = [
    "<p>",
    "</p>",
    "<o:p>",
    '<b class="a\'b">',
    "<h4>",
    "<td>",
    "<sup>",
    "&#1;",
    "&#xFFFE;",
    "\0",
    "Tide",
    "Ли, А.",
    "*",
    ":",
    "2020",
    " ",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(TEXTS, TEXTS, st.sampled_from(["title", "author", "issued", "keywords", "references"]))
def test_a_derived_rule_finds_its_field_in_any_markup(source, typed, field):
    page = Page(source)
    if rule := derive_rule(page, field, [typed]):
        assert rule.read(page)
    assert all(read_page(page, [Rule(field, before=typed, after=source[-3:])]).record.values())


def test_the_beginning_of_a_list_or_an_abstract_stands_for_the_whole():
    page = Page("""<div class="head"><div><a>Ann Lee</a><a>Bob Frost</a></div><p>Keywords: tides, ice</p></div>
        <div class="abstract"><p>Tides vary. So does ice.</p><p>We measured both.</p></div>""")
    typed = {"author": "Ann Lee", "keywords": "tides", "abstract": "Tides vary."}
    record = read_page(page, [derive_rule(page, field, [value]) for field, value in typed.items()]).record
    assert (families(record), record["keywords"]) == (["Lee", "Frost"], ["tides", "ice"])
    assert record["abstract"] == "Tides vary. So does ice. We measured both."
