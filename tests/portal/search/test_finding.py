import pytest
from django.contrib.auth.models import AnonymousUser
from django.db import connection
from django.http import QueryDict
from django.test.utils import CaptureQueriesContext
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.record import issued_in
from portal.catalogue.models import Author, Collection
from portal.search.finding import find_works, matching_ids
from portal.search.request import Search
from portal.search.similar import similar_works
from portal.search.suggestions import suggest
from portal.search.syntax import MAX_WORDS, parse
from tests.support.catalogue import add_paper, invented, work_of

pytestmark = pytest.mark.usefixtures("library")
ANYONE = AnonymousUser()


def record(number, title, family, given, year, venue, **fields):
    author = [{"family": family, "given": given}]
    return invented(number, title=title, author=author, issued=issued_in(year), **{"container-title": venue}, **fields)


MOSS = record(1, "Зелёные мхи на черепичных крышах", "Воронцов", "К. В.", 2009, "Ботанический журнал")
ROOFS = record(
    2,
    "Growing lichens on green roofs",
    "Orlova",
    "Anna",
    2012,
    "Urban Ecology",
    DOI="10.5555/Roofs(2)",
    abstract="We measured <b>runoff</b> from 12 buildings.",
    keywords=["stormwater"],
)
WALLS = record(3, "Roofs of green lichen colonies", "Orlova", "Alla", 2015, "Stone Studies", arxiv="1501.00123")
ODD = record(4, "Author: a study of minus -signs", "O'Neill", "P.", 2020, "Urban Ecology", type="paper-conference")
BOOK = {"type": "book", "title": "Runoff", "author": [{"family": "Müller", "given": "J."}], "ISBN": "0-306-40615-2"}


@pytest.fixture
def papers():
    add_paper(ODD, cites=[WALLS], collection="Other", link=False)
    add_paper(ROOFS, cites=[MOSS, WALLS, BOOK])


def titles(*records):
    return [record["title"] for record in records]


def found(text, **filters):
    return [work.title for work in find_works(Search(text, filters), ANYONE).works]


def test_the_language_of_the_box(papers):
    for text, expected in [
        ("roof lichen", [ROOFS, WALLS]),
        ("the roofs with lichens", [ROOFS, WALLS]),
        ('"green roof"', [ROOFS]),
        ("«green roof»", [ROOFS]),
        ("roof -colony", [ROOFS]),
        ('roof -"green roofs"', [WALLS]),
        ("roof -author:orlova", []),
        ("runoff", [BOOK, ROOFS]),
        ("title:runoff", [BOOK]),
        ("title:(roofs growing)", [ROOFS]),
        ("stormwater", [ROOFS]),
        ("stormwater OR крыша", [ROOFS, MOSS]),
        ('venue:"urban ecology"', [ROOFS, ODD]),
        ("year:2010..2015", [ROOFS, WALLS]),
        ("year:2015-2010", [ROOFS, WALLS]),
        ("year:>2015", [ODD]),
        ("год:..2009", [MOSS]),
        ("orlova 2015", [WALLS]),
        ("зеленая крыша", [MOSS]),
        ("ЗЕЛЁНЫЙ", [MOSS]),
        ("Vorontsov", [MOSS]),
        ("K. V. Voroncov", [MOSS]),
        ("Author: орлова", [ROOFS, WALLS]),
        ('author:"Anna Orlova"', [ROOFS]),
        ('author:"Orlova, A."', [ROOFS, WALLS]),
        ('author:"Konstantin Vorontsov"', [MOSS]),
        ("author:O’Neill", [ODD]),
        ("muller", [BOOK]),
        ("anna", [ROOFS]),
        ("runoff -ana", [BOOK, ROOFS]),
        ("https://doi.org/10.5555/roofs(2)", [ROOFS]),
        ("doi:10.5555/ROOFS(2).", [ROOFS]),
        ("10.5555/roofs", []),
        ("1501.00123v2", [WALLS]),
        ("978-0-306-40615-7", [BOOK]),
        (ODD["title"], [ODD]),
        ("???", []),
    ]:
        assert sorted(found(text)) == sorted(titles(*expected)), text
        assert sorted(matching_ids(Search(text), ANYONE)) == sorted(work_of(each).id for each in expected), text


def test_orders(papers):
    assert found("green roofs") == titles(ROOFS, WALLS)
    assert found("roofs of green") == titles(WALLS, ROOFS)
    for order, expected in [("citations", [WALLS, ROOFS, ODD]), ("date", [ODD, WALLS, ROOFS])]:
        works = find_works(Search("orlova OR minus", order=order), ANYONE).works
        assert works[0].title == expected[0]["title"]
    assert matching_ids(Search("year:2000..", order="date"), ANYONE) == [
        work_of(r).id for r in (ODD, WALLS, ROOFS, MOSS)
    ]


def test_a_pasted_citation(papers):
    for text, cited in [
        (f'A. Orlova, "Growing lichens on green roofs," Urban Ecol., vol. {ROOFS["volume"]}, 2012.', ROOFS),
        (f"Воронцов К.В. Зеленые мхи на черепичных крышах // Бот. журн. -2009. -С. {MOSS['page']}.", MOSS),
    ]:
        results = find_works(Search(text), ANYONE)
        assert (results.reading, results.works) == ("citation", [work_of(cited)])


def test_slips_are_corrected(papers):
    for typed, meant, first in [
        ("Growing lichnes on green roofs", "Growing lichens on green roofs", ROOFS),
        ("stromwater", "stormwater", ROOFS),
        ("author:Воронцав", "author:Воронцов", MOSS),
        ("чирепичных крышах", "черепичных крышах", MOSS),
        ("rhsif", "крыша", MOSS),
    ]:
        results = find_works(Search(typed), ANYONE)
        assert (results.reading, results.search.text, results.works[0]) == ("corrected", meant, work_of(first))
    results = find_works(Search("growing lichens green roofs everywhere"), ANYONE)
    assert (results.reading, results.works) == ("closest", [work_of(ROOFS)])
    assert found("13 buildings") == []
    assert find_works(Search("stormwater", {"kind": ["book"]}), ANYONE).total == 0


def test_a_rare_spelling_gets_a_suggestion(client):
    add_paper(invented(9, title="Lichnes"), cites=[invented(n, keywords=["lichens"]) for n in range(10, 16)])
    assert 'Did you mean <a href="?q=lichens">' in client.get("/search/?q=lichnes").text
    assert "Did you mean" not in client.get("/search/?q=lichens").text


def test_facets_count_what_they_filter(papers):
    facets = find_works(Search("year:2000.."), ANYONE, facets=True).facets
    counts = {name: {choice.label: choice.count for choice in choices} for name, choices in facets.items()}
    assert counts["year"] == {"2009": 1, "2012": 1, "2015": 1, "2020": 1}
    assert counts["venue"] == {"Urban Ecology": 2, "Stone Studies": 1, "Ботанический журнал": 1}
    assert counts["collection"] == {"Papers": 1, "Other": 1}
    assert counts["kind"] == {"Article": 3, "Conference paper": 1}
    assert counts["language"] == {"English": 3, "Russian": 1}
    assert counts["author"]["К. В. Воронцов"] == 1
    for name, choices in facets.items():
        for choice in choices:
            assert len(found("year:2000..", **{name: [choice.value]})) == choice.count
    assert found("", collection=[str(Collection.objects.get(name="Other").id)]) == titles(ODD)
    assert Search.from_params(QueryDict("q=roof&since=2013&until=")).filters == {"year": ["2013.."]}
    assert found("roof", year=["2013.."]) == titles(WALLS)


def test_suggestions_and_similar_works(papers, client):
    assert [work.title for work in suggest("green roofs gro", ANYONE).works] == titles(ROOFS)
    assert [work.title for work in suggest("череп", ANYONE).works] == titles(MOSS)
    author = Author.objects.get(name="К. В. Воронцов")
    first = client.get("/search/suggest/?q=Voron").json()["suggestions"][0]
    assert (first["label"], first["url"]) == (author.name, f"/authors/{author.id}/")
    assert similar_works(work_of(ROOFS), ANYONE) == [work_of(WALLS)]


def test_snippets_mark_word_forms_and_escape_the_rest(papers, client):
    shown = client.get("/search/", {"q": "runoff building roof orlova"}).text
    assert "&lt;b&gt;<mark>runoff</mark>&lt;/b&gt; from 12 <mark>buildings</mark>" in shown
    assert "green <mark>roofs</mark>" in shown
    assert "Anna <mark>Orlova</mark>" in shown


def test_no_input_is_an_error(papers, client):
    pieces = [
        '"',
        "-",
        "(",
        ")",
        " ",
        " OR ",
        "author:",
        "title:",
        "year:",
        "..",
        "2012",
        "roof",
        "ь",
        "\0",
        "²",
        "a.",
        "*",
    ]

    @settings(derandomize=True, max_examples=80, deadline=None)
    @given(st.lists(st.sampled_from(pieces) | st.text(max_size=3), max_size=8).map("".join))
    def ask(text):
        assert client.get("/search/", {"q": text}).status_code == 200
        assert client.get("/search/suggest/", {"q": text}).status_code == 200

    ask()
    for name in ("year", "author", "venue", "collection", "kind", "language", "fulltext", "order", "page", "since"):
        for value in ("9" * 30, "-1", "²", "\0"):
            assert client.get("/search/", {"q": "roof", name: value}).status_code == 200
    long = " ".join(f"w{number}" for number in range(3000))
    assert sum(len(part.words) for part in parse(long)) == MAX_WORDS
    assert client.get("/search/", {"q": long}).status_code == 200


def test_queries_do_not_grow_with_rows(librarian):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert librarian.get("/search/?q=formalin").status_code == 200
        return len(made)

    for number in range(4):
        add_paper(invented(number), text="Kept in formalin.", link=number == 3)
    few = queries()
    for number in range(4, 25):
        add_paper(invented(number), text="Kept in formalin.", link=number == 24)
    assert queries() == few
    assert librarian.get("/search/?q=formalin&page=99").text.count('class="work-title"') == 5


@pytest.mark.parametrize(("text", "cut"), [("moss " * 50, False), ("moss " * 51, True), ("m" * 1001, True)])
def test_a_search_that_is_cut_says_so(client, library, text, cut):
    assert ("Only its beginning was used" in client.get("/search/", {"q": text}).text) == cut
