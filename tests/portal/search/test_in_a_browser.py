import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.accessibility import PHONE, assert_accessible

SAMPLES = Path(__file__).parents[3] / "portal/ingest/sample_papers"


def looks_right(page, name):
    """Checks the page wide and narrow. Set SCREENSHOTS to a folder to see it too."""
    for size in (PHONE, {"width": 1280, "height": 800}):
        page.set_viewport_size(size)
        assert_accessible(page)
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{name}-{size['width']}.png", full_page=True)


@pytest.mark.browser
def test_searching_citing_and_checking(installation, page):
    installation.run("ingest", SAMPLES)
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    with installation.serving() as server:
        page.goto(f"{server.url}/search/")
        box = page.get_by_role("combobox", name="Search the library")
        box.fill("lich")
        expect(page.get_by_role("option").first).to_contain_text("ichen")
        box.press("ArrowDown")
        looks_right(page, "suggestions")
        box.press("Enter")
        expect(page.get_by_role("heading", level=1)).to_contain_text("ichen")

        cite = page.locator("#cite")
        cite.get_by_text("BibTeX", exact=True).click()
        cite.get_by_role("button", name="Copy").click()
        expect(cite.get_by_role("button", name="Copied")).to_be_visible()
        assert page.evaluate("navigator.clipboard.readText()").startswith("@")
        looks_right(page, "cite")

        box.fill("roofs OR крыши")
        box.press("Enter")
        expect(page.locator(".work-title mark").first).to_be_visible()
        looks_right(page, "results")
        russian = page.locator("#facets").get_by_role("link", name="Russian")
        count = int(russian.locator(".muted").inner_text())
        russian.click()
        expect(page.locator(".works > li")).to_have_count(count)
        with page.expect_download() as download:
            page.get_by_role("link", name="RIS").click()
        assert download.value.path().read_text().count("TY  - ") == count
        page.get_by_role("link", name="Remove the filter Russian").click()
        page.get_by_label("From the year").fill("2999")
        page.get_by_role("button", name="Apply").click()
        expect(page.get_by_role("heading", level=1)).to_have_text("Nothing found")

        page.get_by_role("main").get_by_role("link", name="check a whole bibliography").click()
        page.get_by_label("Or drop a manuscript here").set_input_files(SAMPLES / "invented-rooftop-review.txt")
        page.get_by_role("button", name="Check", exact=True).click()
        expect(page.locator(".checked .tag.good").first).to_be_visible()
        looks_right(page, "check")
