import pytest
from playwright.sync_api import expect

from tests.support.accessibility import PHONE, assert_accessible
from tests.support.papers import CRABS, HANDBOOK, STORMS, TIDES, write_papers


@pytest.mark.browser
def test_a_researcher_walks_from_a_work_to_a_report(installation, page, tmp_path):
    installation.run("ingest", *write_papers(tmp_path / "papers"), "--collection", "Shores")
    with installation.serving() as server:
        page.goto(server.url)
        assert_accessible(page)
        page.get_by_role("link", name=TIDES).first.click()

        chosen = page.locator("#neighbourhood .chosen")
        page.locator("#neighbourhood").get_by_role("button", name=CRABS).press("Enter")
        expect(page.locator("#neighbourhood .centre")).to_contain_text("Oakhurst")
        expect(page.locator("#neighbourhood .citer")).to_have_count(1)
        page.locator("#neighbourhood").get_by_role("button", name=HANDBOOK).focus()
        expect(chosen).to_contain_text(HANDBOOK)
        chosen.get_by_role("button", name="Back").press("Enter")
        expect(chosen).to_contain_text(TIDES)
        assert_accessible(page)
        work = page.url

        page.locator(".chart svg a").last.click()
        expect(page.locator(".works .work-title")).to_have_text([STORMS])
        assert_accessible(page)

        page.goto(work)
        page.locator(".byline").get_by_role("link", name="Marlowby").click()
        expect(page.locator(".figures dd")).to_have_text(["2", "3", "2", "1", "0"])
        assert_accessible(page)
        author = page.url
        page.get_by_role("link", name="Printable citation report").click()
        expect(page.get_by_role("button", name="Print or save as PDF")).to_be_visible()
        assert_accessible(page)

        page.get_by_role("link", name="Reports", exact=True).click()
        page.get_by_text("Choose what is counted").click()
        page.get_by_label("Cited from year").fill("2018")
        page.get_by_role("button", name="Apply").click()
        assert_accessible(page)
        page.get_by_role("link", name="Cited but not held").click()
        expect(page.locator(".ranking .work-title")).to_have_text([HANDBOOK])
        with page.expect_download() as download:
            page.get_by_role("link", name="CSV").click()
        assert HANDBOOK in download.value.path().read_text()

        page.get_by_role("button", name="Русский").click()
        expect(page.locator("html")).to_have_attribute("lang", "ru")
        expect(page.locator(".ranking .work-title")).to_have_text([HANDBOOK])
        page.set_viewport_size(PHONE)
        for address in (page.url, work, author, f"{server.url}/collections/", f"{server.url}/authors/"):
            page.goto(address)
            assert_accessible(page)
