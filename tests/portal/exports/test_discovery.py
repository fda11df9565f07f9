"""What crawlers, reference managers and feed readers find."""

import json

import pytest
from lxml import etree, html

from portal.catalogue.models import Access, Author
from portal.exports import sitemap
from tests.portal.search.hiding import change_collection
from tests.support.catalogue import add_paper, invented, work_of

pytestmark = pytest.mark.usefixtures("library")
AUTHORS = [{"family": "Воронцов", "given": "К. В."}, {"literal": "Roof Guild"}]
PAPER = invented(1, title='Roofs "</script><b>" & walls', author=AUTHORS, DOI="10.5555/1", page="16-23", issue="4")
CITED = invented(2)


def texts(response, name):
    return [element.text for element in etree.fromstring(response.content).iterfind(name)]


def test_a_works_page_describes_it(client):
    add_paper(PAPER, name="paper.pdf")
    address = work_of(PAPER).get_absolute_url()

    def tag(name):
        return html.fromstring(client.get(address).text).xpath(f"//meta[@name='citation_{name}']/@content")

    assert tag("title") == [PAPER["title"]]
    assert tag("author") == ["Воронцов, К. В.", "Roof Guild"]
    assert tag("publication_date") + tag("lastpage") + tag("doi") == ["1991", "23", "10.5555/1"]
    (script,) = html.fromstring(client.get(address).text).xpath("//script[@type='application/ld+json']/text()")
    described = json.loads(script)
    assert (described["@type"], described["name"]) == ("ScholarlyArticle", PAPER["title"])
    assert described["isPartOf"]["isPartOf"]["isPartOf"] == {"@type": "Periodical", "name": PAPER["container-title"]}

    assert (tag("pdf_url"), client.get(f"{address}full-text.pdf").status_code) == ([], 404)
    change_collection("Papers", access=Access.EVERYONE)
    assert tag("pdf_url") == [f"http://testserver{address}full-text.pdf"]
    pdf = client.get(f"{address}full-text.pdf")
    assert (pdf["Content-Type"], len(pdf.getvalue())) == ("application/pdf", 32)


def test_the_sitemap_lists_what_the_library_holds(client, monkeypatch):
    add_paper(PAPER, cites=[CITED])
    assert "Sitemap: http://testserver/sitemap.xml" in client.get("/robots.txt").text
    pages = texts(client.get("/sitemap.xml"), "{*}url/{*}loc")
    assert [page for page in pages if "/works/" in page] == [f"http://testserver{work_of(PAPER).get_absolute_url()}"]
    assert len(pages) == 6  # with the home page, two authors, a venue and a collection
    assert {client.get(page).status_code for page in pages} == {200}

    monkeypatch.setattr(sitemap, "IDS_PER_FILE", 2)
    files = texts(client.get("/sitemap.xml"), "{*}sitemap/{*}loc")
    assert sorted(page for file in files for page in texts(client.get(file), "{*}url/{*}loc")) == sorted(pages)


def test_feeds_begin_with_the_latest(client):
    later = invented(3, title="More roofs")
    add_paper(PAPER, cites=[CITED])
    add_paper(later, cites=[CITED])
    author = Author.objects.filter(authorships__work=work_of(CITED)).first()
    for address, expected in [
        (f"citing/{work_of(CITED).id}.atom", [later, PAPER]),
        (f"author-citing/{author.id}.atom", [later, PAPER]),
        (f"author/{author.id}.atom", [CITED]),
        ("search.atom?q=roof", [later, PAPER]),
        ("search.atom?q=wlals", []),
    ]:
        assert texts(client.get(f"/feeds/{address}"), "{*}entry/{*}title") == [record["title"] for record in expected]
