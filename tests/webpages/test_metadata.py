import gzip
import json

import pytest

from extraction.errors import UnreadableFile
from extraction.record import issued_in
from extraction.webpages.links import contains, is_like, links_in
from extraction.webpages.page import Page
from extraction.webpages.reading import read_page
from extraction.webpages.rules import Rule

URL = "https://sea.test/article/view/12"


def tagged(*tags):
    return Page("".join(f'<meta name="{name}" content="{content}">' for name, content in tags), URL)


def test_scholar_tags_outrank_dublin_core_and_a_template_outranks_both():
    page = tagged(
        ("DC.Title", "Tides | Sea"),
        ("DC.Subject", "tides; ice"),
        ("citation_title", "Tides"),
        ("citation_author", "Иванов, Иван"),
        ("citation_author", "Ivanov, Ivan"),
        ("citation_journal_title", "Sea"),
        ("citation_date", "2019/03/01"),
        ("citation_firstpage", "3"),
        ("citation_lastpage", "9"),
        ("citation_volume", "0"),
        ("citation_pdf_url", "../download/12"),
        ("citation_reference", "citation_title=Ice; a study; citation_author=A Frost;citation_date=1990;"),
        ("citation_reference", "Zubov N. Arctic ice. 1945."),
    )
    reading = read_page(page, [Rule("volume", constant="7")])
    assert reading.pdf == "https://sea.test/article/download/12"
    assert reading.record == {
        "type": "article-journal",
        "title": "Tides",
        "author": [{"family": "Иванов", "given": "Иван"}],
        "other-authors": [{"family": "Ivanov", "given": "Ivan"}],
        "container-title": "Sea",
        "issued": issued_in(2019),
        "volume": "7",
        "page": "3-9",
        "keywords": ["tides", "ice"],
        "URL": URL,
        "references": [
            {"title": "Ice; a study", "author": [{"family": "Frost", "given": "A"}], "issued": issued_in(1990)},
            {"raw": "Zubov N. Arctic ice. 1945."},
        ],
    }
    assert read_page(page, metadata=False).missing == ["title"]


def test_dublin_core_counts_only_where_it_describes_a_publication():
    assert read_page(tagged(("dc.title", "Welcome"))).missing == ["title"]
    record = read_page(
        tagged(("dcterms.title", "Tides"), ("dc.creator", "Lee, Ann"), ("dc.identifier", "doi:10.1234/t"))
    ).record
    assert (record["title"], record["DOI"], record["author"][0]["family"]) == ("Tides", "10.1234/t", "Lee")


def test_json_ld_graph():
    graph = [
        {"@id": "#lee", "@type": "Person", "name": "Ann Lee"},
        {
            "@id": "#v",
            "@type": "PublicationVolume",
            "volumeNumber": 4,
            "isPartOf": {"name": "Sea", "issn": "1234-5679"},
        },
        {
            "@type": "ScholarlyArticle",
            "headline": "Tides",
            "author": {"@id": "#lee"},
            "isPartOf": {"@id": "#v"},
            "sameAs": "https://doi.org/10.1234/t",
        },
    ]
    scripts = "".join(
        f'<script type="application/ld+json">{text}</script>' for text in ("{broken", json.dumps({"@graph": graph}))
    )
    record = read_page(Page(scripts)).record
    assert [record[name] for name in ("title", "container-title", "volume", "DOI")] == [
        "Tides",
        "Sea",
        "4",
        "10.1234/t",
    ]
    assert record["author"] == [{"family": "Lee", "given": "Ann"}]


def test_sitemaps_and_contents_pages():
    sitemap = (
        f'\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc> {URL} </loc></url></urlset>'.encode()
    )
    assert links_in(sitemap, URL).pages == links_in(gzip.compress(sitemap), URL).pages == [URL]
    index = b"<sitemapindex><sitemap><loc>https://sea.test/a.xml</loc></sitemap></sitemapindex>"
    assert links_in(index, URL).sitemaps == ["https://sea.test/a.xml"]
    contents = b'<base href="/article/"><a href="view/12#top"></a><a href="view/12"></a><a href="javascript:go()"></a>'
    assert links_in(contents, "https://sea.test/issue/1").pages == [URL]
    with pytest.raises(UnreadableFile, match="damaged"):
        links_in(sitemap[:-5], URL)


def test_which_links_lead_to_articles():
    assert is_like("http://www.sea.test/article/view/345/", URL)
    others = ("issue/view/3", "article/view/12/7", "article/view/about", "article/view/3.pdf", "article/view/3?lang=en")
    assert not any(is_like(f"https://sea.test/{other}", URL) for other in others)
    assert is_like("https://sea.test/n/crabs-of-the-shore", "https://sea.test/n/tides-and-ice")
    assert contains("https://sea.test/a.php?id=3", "a.php?id=*") and not contains(
        "https://sea.test/a.phpXid=3", "php?id"
    )
