"""From one article's page to a completed work, through a real server and worker."""

import os

import pytest
from playwright.sync_api import expect

from tests.portal.imports.servers import serving
from tests.portal.lookups.replies import CROSSREF, crossref_list
from tests.portal.websites.conftest import WebSite
from tests.support.accessibility import PHONE, assert_accessible
from tests.webpages.journal import ARTICLES, old_design


def check(page, name):
    for width, size in (("narrow", PHONE), ("wide", {"width": 1100, "height": 740})):
        page.set_viewport_size(size)
        if width == "narrow":
            assert_accessible(page)
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{name}-{width}.png", full_page=True)


@pytest.mark.browser
def test_a_site_is_catalogued_and_a_work_completed(installation, page):
    first = ARTICLES[0]
    web = WebSite({f"/article/{n}": old_design(article, n) for n, article in enumerate(ARTICLES, 1)})
    web["/article/4"] = "<p>Under construction</p>"
    web["/issue"] = "".join(f'<a href="{path}">Read</a>' for path in web)
    authors = [{"family": "Иванов", "given": "Иван"}, {"family": "Петрова", "given": "Анна"}]
    web["/works"] = crossref_list(CROSSREF | {"title": [first["title"]], "author": authors})
    installation.environment["CITARIUM_PRIVATE_HOSTS"] = "127.0.0.1"
    with serving(web) as journal, installation.serving() as server:
        url = f"http://127.0.0.1:{journal.server_port}"
        server.sign_up(page)
        page.goto(f"{server.url}/add/")
        page.locator("main input[name=name]").fill("Sea")
        page.locator("main input[name=name]").press("Enter")
        page.wait_for_url("**/add/1/")
        page.goto(f"{server.url}/add/1/sites/")
        page.get_by_label("Address of one article").fill(f"{url}/article/1")
        check(page, "sites")
        page.get_by_role("button", name="Read the page").click()
        page.get_by_role("link", name="Make a template").click()
        for label, text in {"Title:": first["title"], "Authors:": "\n".join(first["authors"]), "Year:": "2019"}.items():
            page.get_by_label(label, exact=True).fill(text)
        page.get_by_text("Describe it another way").nth(2).click()
        check(page, "template")
        page.get_by_role("button", name="Save and preview").click()
        page.get_by_label("Another article").fill(f"{url}/article/3")
        page.get_by_role("button", name="Preview").click()
        expect(page.get_by_text("Орлова")).to_be_visible()
        check(page, "preview")

        page.get_by_role("link", name="Go on to the addresses").click()
        page.get_by_label("Address of a sitemap").fill(f"{url}/issue")
        page.get_by_role("button", name="Find articles").click()
        expect(page.get_by_text("New addresses: 3.")).to_be_visible()
        check(page, "addresses")
        page.get_by_role("link", name="Go on to the harvest").click()
        page.get_by_role("button", name="Harvest now").click()
        expect(page.get_by_text("1 page does not fit")).to_be_visible()
        check(page, "harvest")

        page.goto(f"{server.url}/lookups/")
        check(page, "services")
        page.get_by_role("link", name="Settings").first.click()
        page.get_by_label("Address of the API").fill(url)
        page.get_by_label("On: titles").check()
        check(page, "service")
        page.get_by_role("button", name="Save").click()
        page.goto(f"{server.url}/works/")
        page.goto(server.url + "/lookups" + page.get_by_role("link", name=first["title"]).get_attribute("href"))
        page.get_by_role("button", name="Look up").click()
        expect(page.get_by_text("Shore Press")).to_be_visible()
        check(page, "lookup")
