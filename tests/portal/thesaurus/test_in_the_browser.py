import pytest
from playwright.sync_api import expect

from tests.support.accessibility import PHONE, assert_accessible
from tests.support.installation import wait_until
from tests.support.papers import CRABS, TIDES, write_papers

TABLE = "code;ru;en\n1;Осадки;Sediments\n1.1;Гравий;Gravel\n1.2;Галечный вал;Shingle ridge\n2;Крабы;Crabs\n"
RECORD = '[{"title": "Black Sea shores", "keywords": ["black sea"], "other-keywords": ["Чёрное море"]}]'


@pytest.mark.browser
def test_a_librarian_imports_edits_and_translates(installation, page, tmp_path, dictd):
    visited = []

    def look():
        assert_accessible(page)
        visited.append(page.url)

    (tmp_path / "shores.csv").write_text(TABLE)
    (tmp_path / "sea.json").write_text(RECORD)
    installation.run("ingest", *write_papers(tmp_path / "papers"), tmp_path / "sea.json")
    with installation.serving() as server:
        server.sign_up(page)
        page.goto(f"{server.url}/subjects/")
        page.get_by_role("link", name="Import a thesaurus").click()
        page.get_by_label("Name").fill("Shores")
        page.get_by_label("File:").set_input_files(tmp_path / "shores.csv")
        look()
        page.get_by_role("button", name="Save").click()
        expect(page.get_by_role("status")).to_contain_text("Subjects added: 4.")
        wait_until(lambda: "waiting to be indexed" not in page.reload().text())
        look()
        page.get_by_role("link", name="Sediments").click()
        look()
        page.get_by_role("link", name="Add a narrower subject").click()
        page.get_by_label("In English").fill("Pebble")
        look()
        page.get_by_role("button", name="Save").click()
        expect(page.locator(".ancestors a")).to_have_text(["Shores", "Sediments"])

        page.goto(f"{server.url}/search/?q=гравия")
        page.locator("#facets").get_by_role("link", name="Crabs").click()
        expect(page.locator(".work-title")).to_have_text([CRABS])
        page.go_back()
        expect(page.get_by_role("link", name=TIDES)).to_be_visible()
        look()

        page.goto(f"{server.url}/subjects/pairs/")
        expect(page.get_by_label("Translation of Чёрное море")).to_have_value("black sea")
        look()
        page.goto(f"{server.url}/subjects/dictionary/")
        page.get_by_label("Host").fill("127.0.0.1")
        page.get_by_label("Port").fill(str(dictd))
        page.get_by_role("button", name="Save").click()
        page.get_by_label("Keywords").fill("gravel\nforest\nriver water")
        page.get_by_role("button", name="Propose translations").click()
        expect(page.get_by_label("forest")).to_have_value("лес")
        page.get_by_label("river water").fill("речная вода")
        look()
        page.get_by_role("button", name="Add to the thesaurus").click()
        expect(page.get_by_role("status")).to_have_text("2 new pairs are in the thesaurus.")

        page.set_viewport_size(PHONE)
        for address in visited:
            page.goto(address)
            assert_accessible(page)
