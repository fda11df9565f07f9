import pytest
from playwright.sync_api import expect

from tests.support.papers import CRABS, TIDES, write_papers


@pytest.mark.browser
def test_a_new_user_uploads_pdfs_and_reaches_a_citing_paper(installation, page, tmp_path):
    with installation.serving() as server:
        server.sign_up(page)
        page.get_by_role("main").get_by_role("link", name="Add documents").click()
        page.get_by_label("Name of the collection").fill("Shores")
        page.get_by_role("button", name="Continue").click()
        page.get_by_label("Drop files here").set_input_files(write_papers(tmp_path / "papers"))
        expect(page.get_by_text("Catalogued: 3.")).to_be_visible()

        page.get_by_role("link", name=TIDES).click()
        page.locator("#cited-by").get_by_role("link", name=CRABS).click()
        expect(page.get_by_role("heading", level=1)).to_have_text(CRABS)
        expect(page.locator("#references")).to_contain_text(TIDES)
