import time
from datetime import timedelta

import pytest
from django.template.loader import render_to_string
from django.utils import timezone

from portal.catalogue.models import Collection, Upload, Work
from portal.fetching import FetchError
from portal.operations.consistency import find_problems
from portal.websites import robots, tasks
from portal.websites.models import Site
from tests.support.catalogue import invented
from tests.support.papers import make_pdf
from tests.webpages.journal import ARTICLES, new_design, old_design

TITLES = {article["title"] for article in ARTICLES}


def held():
    return {work.title: work for work in Work.objects.public().filter(held=True)}


def states():
    return list(Site.objects.get().articles.order_by("url").values_list("state", flat=True))


def publish(web, design):
    web.update({f"/article/{n}": design(article, n) for n, article in enumerate(ARTICLES, 1)})


def described(number, extra=""):
    tags = {"title": invented(number)["title"], "author": "Ann Lee", "date": 2000 + number}
    return "".join(f'<meta name="citation_{name}" content="{value}">' for name, value in tags.items()) + extra


@pytest.fixture
def post(web, librarian):
    """A site in the old design, with its template and its addresses. Gives a function that posts to its pages."""
    publish(web, old_design)
    web["/archive"] = '<a href="/issue/1">1</a><a href="http://other.test/article/9">9</a>'
    web["/issue/1"] = (
        '<a href="/article/2">2</a><a href="/article/3">3</a><a href="/about">?</a><a href="/issue/1">1</a>'
    )
    collection = Collection.objects.create(name="Sea")
    page = librarian.post(f"/add/{collection.id}/sites/", {"example_url": f"{web.url}/article/1"}, follow=True)
    assert "needs a template" in page.text

    def post(tab, **fields):
        if tab == "template/":
            seen = {"title-seen": ARTICLES[0]["title"], "author-seen": "\r\n".join(ARTICLES[0]["authors"])}
            fields = {"example_url": f"{web.url}/article/1", "issued-seen": "2019"} | seen | fields
        reply = librarian.post(Site.objects.get().get_absolute_url() + tab, fields, follow=True)
        assert reply.status_code == 200
        return reply.text

    assert "Петрова" in post("template/")
    post("addresses/", do="list", url=f"{web.url}/archive", follow="/issue/")
    return post


def test_a_revisit_asks_conditionally_and_updates_what_changed(web, post):
    post("control/", do="harvest")
    assert held().keys() == TITLES
    before = held()[ARTICLES[1]["title"]]
    assert before.record["URL"] == f"{web.url}/article/2"

    web["/article/2"] = old_design(ARTICLES[1] | {"year": 2018}, 2)
    del web["/article/3"]
    web.requests.clear()
    tasks.harvest_due_sites()
    assert web.asked == []
    Site.objects.update(due_at=timezone.now())
    tasks.harvest_due_sites()
    assert all(request.headers["If-None-Match"] for request in web.requests if "article" in request.path)
    assert (held().keys(), Work.objects.get(id=before.id).year) == (TITLES, 2018)
    assert states() == ["catalogued", "catalogued", "failed"]
    assert Site.objects.get().due_at > timezone.now() + timedelta(days=6)
    assert list(find_problems()) == []


def test_a_new_design_raises_flags_and_stores_nothing_until_the_template_is_mended(web, post):
    post("control/", do="harvest")
    records = {title: work.record for title, work in held().items()}
    publish(web, new_design)
    assert "3 pages do not fit" in post("control/", do="harvest")
    assert "do not fit its template" in render_to_string("websites/_flags.html")
    assert {title: work.record for title, work in held().items()} == records
    post("template/")
    post("control/", do="harvest")
    assert states() == ["catalogued"] * 3


def test_a_librarian_accepts_or_ignores_a_flagged_page(web, post):
    web["/article/2"] = old_design(ARTICLES[1] | {"authors": []}, 2)
    assert "Not found on the page: Authors." in post("control/", do="harvest")
    web["/article/3"] = old_design(ARTICLES[2] | {"title": "Страница не найдена"}, 3)
    assert "The title has changed" in post("control/", do="harvest")
    second, third = Site.objects.get().articles.filter(state="flagged").order_by("url")
    post("control/", do=f"accept:{second.id}")
    post("control/", do=f"ignore:{third.id}")
    post("control/", do="harvest")
    assert (held().keys(), states()) == (TITLES, ["catalogued", "catalogued", "ignored"])


def test_forms_name_the_cause_and_harvested_markup_stays_text(web, post):
    template = Site.objects.get().template
    assert "The page does not show this" in post("template/", **{"title-seen": "Другое"})
    assert "Give both" in post("template/", **{"udc-before": "УДК"})
    assert "gives no value" in post("template/", **{"udc-before": "ББК", "udc-after": "</p>"})
    assert Site.objects.get().template == template
    assert "is not an address" in post("addresses/", do="paste", addresses=f"{web.url}/article/2\njavascript:go()")
    assert "New addresses: 2" in post(
        "addresses/", do="paste", addresses=f"{web.url}/article/2, {web.url}/article/3\n\n"
    )
    web["/article/2"] = old_design(ARTICLES[1] | {"title": "<img src=x> и крабы"}, 2)
    for page in (
        post("", do="preview", url=f"{web.url}/article/2"),
        post("", do="sample"),
        post("control/", do="harvest"),
    ):
        assert "&lt;img src=x&gt;" in page and "<img src=x>" not in page


def test_the_command_takes_a_sitemap_embedded_metadata_and_pdf_files(web, command):
    pdf = '<meta name="citation_pdf_url" content="/files/{}">'
    web.update({f"/a/{n}": described(n, pdf.format(n)) for n in (1, 2)})
    web["/files/1"] = make_pdf(invented(1)["title"], "Ann Lee", "2001", [])
    web["/files/2"] = "<p>Sign in</p>"
    web["/index.xml"] = f"<sitemapindex><sitemap><loc>{web.url}/map.xml</loc></sitemap></sitemapindex>"
    web["/map.xml"] = f"<urlset><url><loc>{web.url}/a/2</loc></url><url><loc>{web.url}/about</loc></url></urlset>"
    printed = command("crawl", f"{web.url}/a/1", "--list", f"{web.url}/index.xml", status=1)
    assert "2 catalogued" in printed and "sign-in page" in printed
    assert held().keys() == {invented(1)["title"], invented(2)["title"]}
    assert held()[invented(1)["title"]].mentions.count() == 2

    web["/files/2"] = make_pdf(invented(2)["title"], "Ann Lee", "2002", [])
    command("crawl")
    assert Upload.objects.filter(name__endswith=".pdf").count() == 2
    assert web.asked.count("/files/1") == 1


@pytest.mark.parametrize("answer", [(500, {}, b""), (429, {"Retry-After": "3600"}, b"")])
def test_an_outage_pauses_the_harvest(web, post, answer):
    web.update({f"/article/{n}": answer for n in range(4, 14)})
    post("addresses/", do="paste", addresses="\n".join(f"{web.url}/article/{n}" for n in range(4, 14)))
    post("control/", do="harvest")
    site = Site.objects.get()
    assert site.running and site.error and site.due_at > timezone.now() + timedelta(minutes=50)
    assert site.articles.filter(due=True).count() >= 5 and ARTICLES[0]["title"] in held()


def test_robots_txt_holds_also_after_a_redirect(web):
    web["/robots.txt"] = "User-agent: *\nDisallow: /\n\nUser-agent: citarium\nDisallow: /*closed\nCrawl-delay: 0.2"
    web.update({"/open": "Yes", "/a/closed": "No", "/moved": (302, {"Location": "/a/closed"}, b"")})
    start = time.monotonic()
    assert robots.crawl(f"{web.url}/open").content == b"Yes"
    for path in ("/a/closed", "/moved"):
        with pytest.raises(robots.Disallowed):
            robots.crawl(web.url + path)
    assert web.asked == ["/robots.txt", "/open", "/moved"]
    assert time.monotonic() - start >= 0.2


def test_nothing_is_fetched_while_robots_txt_is_unreachable_or_from_an_unlisted_private_host(web):
    elsewhere = web.url.replace("repo.test", "other.test")
    web.update({"/robots.txt": (500, {}, b""), "/moved": (302, {"Location": f"{elsewhere}/open"}, b"")})
    with pytest.raises(FetchError, match="500"):
        robots.crawl(f"{web.url}/open")
    del web["/robots.txt"]
    for url in (f"{elsewhere}/open", f"{web.url}/moved"):
        with pytest.raises(FetchError, match="private address"):
            robots.crawl(url)
    assert web.asked == ["/robots.txt", "/robots.txt", "/moved"]
