import os

import pytest
from playwright.sync_api import expect

from tests.portal.imports.servers import OaiRepository, serving
from tests.portal.imports.zips import zipped
from tests.support.papers import CRABS, TIDES, papers


def drop(page, path):
    """As a file manager does it: only the browser's own protocol can drop a folder."""
    session = page.context.new_cdp_session(page)
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for event in ("dragEnter", "dragOver", "drop"):
        session.send("Input.dispatchDragEvent", {"type": event, "x": 300, "y": 300, "data": data})


def photograph(page, name):
    if folder := os.environ.get("CITARIUM_SCREENSHOTS"):
        for width in (390, 1280):
            page.set_viewport_size({"width": width, "height": 800})
            page.screenshot(path=f"{folder}/{name}-{width}.png", full_page=True)


@pytest.mark.browser
def test_a_librarian_brings_in_a_folder_a_table_and_a_repository(installation, page, tmp_path):
    folder = tmp_path / "shelf"
    (folder / "inner").mkdir(parents=True)
    (folder / "inner" / "papers.zip").write_bytes(zipped(papers()))
    (folder / "broken.zip").write_bytes(b"PK")
    (folder / ".DS_Store").write_text("clutter")
    (folder / "list.bib").write_text("@book{a, title={Tides}}\n@book{b, title={Open\n")
    table = tmp_path / "table.csv"
    table.write_text("Работа;Автор;Год\nМхи на черепичных крышах;Вересокова А. Н.;2014\n")
    repository = OaiRepository()
    repository.put(1, {"title": "Shingle ridges of three estuaries"})
    installation.environment["CITARIUM_PRIVATE_HOSTS"] = "127.0.0.1"

    with installation.serving() as server, serving(repository) as remote:
        server.sign_up(page)
        page.get_by_role("main").get_by_role("link", name="Add documents").click()
        page.get_by_label("Name of the collection").fill("Shores")
        page.get_by_role("button", name="Continue").click()
        page.wait_for_load_state()
        uploads = page.url

        drop(page, folder)
        expect(page.get_by_text("Catalogued: 4. Failed: 0.")).to_be_visible()
        expect(page.get_by_text("shelf/broken.zip: The archive is damaged")).to_be_visible()
        expect(page.get_by_role("row").filter(has_text="shelf/inner/papers.zip/crabs.pdf")).to_contain_text(CRABS)

        page.route(uploads, lambda route: route.abort(), times=1)
        page.get_by_label("Drop files here").set_input_files(table)
        page.get_by_role("button", name="Send them again").click()
        expect(page.get_by_text("No column is headed as a title")).to_be_visible()
        with page.expect_response("**/progress/"):
            page.get_by_role("button", name="Retry", exact=True).click()
        expect(page.get_by_text("Failed: 1. In progress: 0.")).to_be_visible()
        photograph(page, "uploads")

        page.get_by_role("link", name="Check the columns").click()
        page.get_by_label("Работа").select_option("Title")
        photograph(page, "columns")
        page.get_by_role("button", name="Save and import").click()
        expect(page.get_by_text("Catalogued: 5. Failed: 0.")).to_be_visible()
        page.get_by_role("link", name="1 record was refused").click()
        expect(page.get_by_text("line 2: This entry is not valid BibTeX.")).to_be_visible()

        page.goto(uploads)
        page.get_by_role("link", name="Harvest an OAI-PMH repository").click()
        page.get_by_label("Address of the repository").fill(f"http://127.0.0.1:{remote.server_port}/oai")
        page.get_by_role("button", name="Harvest", exact=True).click()
        expect(page.get_by_text("Added: 1.")).to_be_visible()
        photograph(page, "harvest")

        page.goto(uploads)
        page.get_by_role("link", name=TIDES).click()
        page.locator("#cited-by").get_by_role("link", name=CRABS).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(CRABS)
        expect(page.locator("#references")).to_contain_text(TIDES)
