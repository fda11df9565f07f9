from urllib.parse import urlsplit

from django.db import connection
from django.test.utils import CaptureQueriesContext
from lxml import html

from portal.catalogue.changes import graph_change
from portal.catalogue.models import Access, Author, Collection, Source, Standing, Venue, Work
from portal.catalogue.refresh import refresh_sources
from portal.desk.operations.relate_works import relate_works
from portal.reports.reports import REPORTS
from tests.portal.reports.worked_graph import PEOPLE, RECORDS, SENTENCE, VENUES
from tests.support.catalogue import add_paper, invented, work_of

REPORT_PAGES = [f"/reports/{name}/" for name in REPORTS]
LISTS = ["/", "/works/", "/citations/", "/authors/", "/venues/", "/collections/"]


def pages(ids):
    own = [f"/works/{ids.A}/", f"/works/{ids.C}/", f"/venues/{ids.Alpha}/", f"/collections/{ids.Core}/"]
    return [*LISTS, *own, f"/authors/{ids.Ash}/", f"/authors/{ids.Ash}/report/", *REPORT_PAGES]


def set_collection(name, **values):
    with graph_change():
        Collection.objects.filter(name=name).update(**values)
        refresh_sources(list(Source.objects.values_list("id", flat=True)))


def texts(response, path):
    return [" ".join(node.text_content().split()) for node in html.fromstring(response.text).xpath(path)]


def test_every_number_leads_to_a_list_of_that_size(client, ids):
    numbers = set()
    scoped = [f"/authors/{ids.Birch}/?self=author", "/reports/authors/?self=author&citing-since=2012"]
    for address in [*pages(ids), *scoped]:
        for link in html.fromstring(client.get(address).text).xpath("//main//a[@href]"):
            path, query = urlsplit(link.get("href"))[2:4]
            # An h-index is a threshold: its list also has the works that tie with the last.
            if path in ("/works/", "/citations/") and link.text_content().isdecimal() and "least" not in query:
                numbers.add((link.get("href"), int(link.text_content())))
    assert len(numbers) > 80
    for address, number in numbers:
        shown = client.get(address).context
        assert (shown["citations"] if "/citations/" in address else len(shown["listing"]["ids"])) == number, address


def test_a_works_page(client, ids):
    page = client.get(f"/works/{ids.C}/")
    assert texts(page, "//dl[@class='figures']//dd") == ["2", "1"]
    assert texts(page, "//*[@id='cited-by']//*[@class='work-title']") == [RECORDS[name]["title"] for name in "ED"]
    assert texts(page, "//*[@id='cited-by']//*[@class='tag']") == ["self-citation"]
    links = html.fromstring(page.text).xpath("//ol[@class='references']/li/a/@href")
    assert links == [f"/works/{id}/" for id in (ids.A, ids.B, ids.X)]
    assert f'href="/authors/{ids.Cedar}/"' in page.text
    (_, together), (_, sharing), *_ = page.context["related"]
    assert (together[0].work.id, together[0].note) == (ids.A, "cited together 2 times")
    assert sorted(client.get(together[0].note_url).context["listing"]["ids"]) == sorted([ids.D, ids.E])
    assert len(client.get(sharing[0].note_url).context["listing"]["ids"]) == 2

    graph = client.get(f"/works/{ids.B}/graph.json").json()
    assert [node["id"] for node in graph["references"] + graph["citers"]] == [ids.A, ids.X, ids.C, ids.D]
    assert len(graph["citations"]) == 8  # all but those of E


def test_a_bilingual_description_with_an_unsafe_address(client, library):
    record = invented(1, abstract="On mosses.", URL="javascript:alert(1)")
    add_paper(record | {"other-titles": ["О мхах"], "other-abstracts": ["Изучены мхи."]})
    page = client.get(work_of(record).get_absolute_url())
    assert texts(page, "//main//p[@lang='ru']") == ["О мхах", "Изучены мхи."]
    assert 'href="javascript' not in page.text


def test_citing_sentences_are_for_those_who_may_read_the_file(client, reader, librarian, ids):
    for access, allowed in [(Access.STAFF, 1), (Access.READERS, 2), (Access.EVERYONE, 3)]:
        set_collection("Extra", access=access)
        for address in (f"/works/{ids.A}/", f"/citations/?work={ids.A}"):
            seen = [SENTENCE in visitor.get(address).text for visitor in (librarian, reader, client)]
            assert seen == [True] * allowed + [False] * (3 - allowed)


def test_an_authors_page_and_report(client, ids):
    page = client.get(f"/authors/{ids.Birch}/")
    assert texts(page, "//dl[@class='figures']//dd") == ["2", "6", "3", "2", "0"]
    coauthors, _, citers, _ = ({each.name.split()[1]: each.value for each in c} for *_, c in page.context["circles"])
    assert coauthors == {"Ashenvale": 1, "Cedarquist": 1}
    assert citers == {"Cedarquist": 3, "Dealtry": 2, "Ashenvale": 1, "Birchanger": 1}
    report = client.get(f"/authors/{ids.Cedar}/report/?self=author").context["works"]
    assert [(work["id"], [id for id, *_ in work["citers"]]) for work in report] == [(ids.C, [ids.D]), (ids.E, [])]


def test_a_long_report_is_numbered_through_its_parts(client, ids, monkeypatch):
    monkeypatch.setattr("portal.reports.author_report.LINES_PER_PART", 3)
    second = html.fromstring(client.get(f"/authors/{ids.Ash}/report/?page=2").text)
    assert second.xpath("//ol/@start") == ["1", "4", "1"]


def test_directories_find_names_in_either_script(client, ids):
    for address, name, id in [
        ("/authors/", "ilmovnikov", ids.Elm),
        ("/authors/", "Ильмовников Т.", ids.Elm),
        ("/authors/", "ottoline ashenvale", ids.Ash),
        ("/authors/", "Birch", ids.Birch),
        ("/venues/", "вестник почв", ids.Beta),
    ]:
        assert [row["id"] for row in client.get(address, {"name": name}).context["rows"]] == [id], name


def test_a_hidden_collection_shows_to_librarians_alone(client, librarian, ids):
    set_collection("Extra", standing=Standing.HIDDEN)
    for address in pages(ids):
        shown = client.get(address).text
        for secret in (RECORDS["D"]["title"], RECORDS["E"]["title"], "Dealtry", "Extra"):
            assert secret not in shown, address
    assert ids.D not in [node["id"] for node in client.get(f"/works/{ids.A}/graph.json").json()["citers"]]
    for address in (f"/works/{ids.D}/", f"/authors/{ids.Deal}/", f"/collections/{ids.Extra}/"):
        assert client.get(address).status_code == 404
        assert RECORDS["D"]["title"] in librarian.get(address).text
    for address in (f"/works/{ids.D}/graph.json", f"/authors/{ids.Deal}/report/"):
        assert client.get(address).status_code == 404
    for query in (f"work={ids.D}", f"citing-author={ids.Deal}", f"collection={ids.Extra}"):
        assert client.get(f"/works/?{query}").status_code == 400


def test_merged_ids_lead_to_the_survivor(client, ids):
    for model, path, survivor in [(Work, "works", ids.A), (Author, "authors", ids.Ash), (Venue, "venues", ids.Alpha)]:
        earlier = model.objects.create(merged_into=model.objects.create(merged_into_id=survivor))
        assert client.get(f"/{path}/{earlier.id}/").url == f"/{path}/{survivor}/"
        assert client.get(f"/works/?{path[:-1]}={earlier.id}").context["listing"]["ids"][0] == ids.A


def test_wrong_parameters_are_explained(client, ids):
    wrong = ["since=soon", f"work={10**30}", "venue=1&venue=2", "self=mine", "collection=x", "q=%00", "held=maybe"]
    for address in ("/works/", "/citations/", "/reports/impact/", "/reports/works.csv"):
        for query in wrong:
            response = client.get(f"{address}?{query}")
            assert response.status_code == 400
            assert texts(response, "//*[@role='alert']")
    for address in ("/works/?page=x&order=x", "/authors/?name=%00(&page=99", "/reports/impact/?year=1"):
        assert client.get(address).status_code == 200
    for address in ("/reports/none/", "/reports/works.pdf", f"/authors/{10**30}/", "/works/?format=pdf"):
        assert client.get(address).status_code == 404


def test_the_number_of_queries_does_not_grow_with_the_rows(librarian, ids):
    def queries():
        counts = {}
        for address in [pages(ids)[0], *pages(ids)]:
            with CaptureQueriesContext(connection) as made:
                assert librarian.get(address).status_code == 200
            counts[address] = len(made)
        return counts

    def add(numbers):
        for number in numbers:
            paper = invented(number, **{"container-title": VENUES["Alpha"]})
            paper["author"].append(PEOPLE["Ash"])
            add_paper(paper, [RECORDS["A"], RECORDS["C"], invented(100 + number)], f"More {number}", link=False)
        add_paper(RECORDS["C"], map(invented, numbers), "Core")

    add([10])
    before = queries()
    add(range(11, 20))
    assert {address: count for address, count in queries().items() if count > before[address]} == {}


def test_a_relation_shows_on_both_works(ids, librarian, client):
    relate_works(librarian.user, ids.D, "translation", ids.X)
    assert "Translation of" in client.get(f"/works/{ids.D}/").text
    assert client.get(f"/works/{ids.X}/").context["relations"][0].work.id == ids.D


def test_a_list_exports_in_its_order(client, ids):
    exported = client.get(f"/citations/?work={ids.C}&order=oldest&format=ris").getvalue().decode()
    assert exported.count("TY  -") == 2
    assert exported.index(RECORDS["D"]["title"]) < exported.index(RECORDS["E"]["title"])


def test_a_work_that_was_cited_before_its_file_came_is_recently_added(client, library):
    add_paper(invented(1), [invented(2)])
    add_paper(invented(3))
    add_paper(invented(2))
    assert client.get("/").context["latest"] == [work_of(invented(number)) for number in (2, 3, 1)]


def test_a_works_pdf_is_offered_to_those_who_may_read_it(client, reader):
    upload = add_paper(invented(1))
    Source.objects.update(suffix=".pdf")
    address, offer = work_of(invented(1)).get_absolute_url(), "//*[@class='full-text']"
    for access, to_visitors, to_readers in [
        (Access.STAFF, [], []),
        (Access.READERS, ["Sign in to read the full text"], ["Download the PDF"]),
        (Access.EVERYONE, ["Download the PDF"], ["Download the PDF"]),
    ]:
        set_collection(upload.collection.name, access=access)
        assert (texts(client.get(address), offer), texts(reader.get(address), offer)) == (to_visitors, to_readers)


def test_a_keyword_leads_to_the_works_that_have_it(client, library):
    for number, keywords in enumerate([["green roofs", "moss & peat"], ["moss & peat"], ["peat", "moss"]]):
        add_paper(invented(number, keywords=keywords))
    page = html.fromstring(client.get(work_of(invented(0)).get_absolute_url()).text)
    (link,) = page.xpath("//dd/a[.='moss & peat']/@href")
    assert set(client.get(link).context["results"].works) == {work_of(invented(0)), work_of(invented(1))}
