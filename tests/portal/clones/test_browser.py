import json
import os

import pytest
from playwright.sync_api import expect

from tests.similarity.abstracts import CLONE, ORIGINAL
from tests.support.accessibility import PHONE, assert_accessible
from tests.support.catalogue import invented
from tests.support.papers import write_papers

pytestmark = pytest.mark.browser


def look(page, name):
    for size in (PHONE, {"width": 1200, "height": 800}):
        page.set_viewport_size(size)
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{name}-{size['width']}.png", full_page=True)
        if size is PHONE:
            assert_accessible(page)


def test_a_librarian_judges_pairs_calibrates_and_checks_a_manuscript(installation, page, tmp_path):
    records = [invented(20, **ORIGINAL | {"title": "Pebbles sorted by spring tides"}), invented(21, **CLONE)]
    for number in range(6):
        words = " ".join(invented(100 * part + number)["title"] for part in range(1, 6)).split()
        records += [
            invented(number, abstract=" ".join(words)),
            invented(50 + number, abstract=" ".join(words[number:])),
        ]
    (tmp_path / "records.json").write_text(json.dumps(records))
    papers = write_papers(tmp_path / "papers")
    installation.run("ingest", tmp_path / "records.json", *papers)
    with installation.serving() as server:
        server.sign_up(page)
        pairs = set()
        for state in ("weak", "suspected"):
            page.goto(f"{server.url}/near-duplicates/?state={state}")
            pairs |= {link.get_attribute("href") for link in page.get_by_role("link", name="Compare").all()}
        look(page, "pairs")
        page.get_by_role("listitem").filter(has_text="full text").get_by_role("link", name="Compare").first.click()
        expect(page.locator(".passages mark").first).to_be_visible()
        look(page, "pair")
        for number, address in enumerate(sorted(pairs)):
            page.goto(server.url + address)
            page.get_by_role("button", name="They are clones" if number % 2 else "They are different").click()
            expect(page.get_by_text("The verdict was saved.")).to_be_visible()

        page.get_by_role("link", name="Calibration").click()
        page.get_by_role("link", name="Shingles").click()
        look(page, "calibration")
        page.get_by_role("button", name="Use: Shingles").click()
        expect(page.get_by_label("Method:")).to_have_value("shingles")

        page.get_by_role("link", name="Check a manuscript").click()
        page.get_by_label("The manuscript's file").set_input_files(papers[0])
        page.get_by_role("button", name="Check", exact=True).click()
        page.get_by_text("Shared passages").first.click()
        look(page, "manuscript")
