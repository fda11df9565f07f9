import pytest
from playwright.sync_api import expect

from tests.support.accessibility import PHONE, assert_accessible
from tests.support.installation import PASSWORD
from tests.support.papers import CRABS, HANDBOOK, STORMS, TIDES, write_papers

WAVES, PEBBLES = "Wave energy behind offshore reefs", "Measuring pebble roundness with callipers"
# The model is sure about these papers, so the cases for review are put in by a script.
CASES = f"""
from portal.catalogue.models import Doubt, Mention
from portal.desk.models import Suspect
tides, waves, pebbles, handbook = (
    Mention.objects.filter(work__title=title).last() for title in {[TIDES, WAVES, PEBBLES, HANDBOOK]}
)
Doubt.objects.create(mention=waves, other=handbook, score=0.4, reason="Similar text", ambiguous=False)
Doubt.objects.create(mention=pebbles, other=tides, score=0.3, reason="Similar text", ambiguous=True)
header = Mention.objects.describing().get(work__title={STORMS!r})
header.record["confidence"] = 0.1
header.save()
Suspect.objects.get_or_create(mention=header)
"""


class Desk:
    def __init__(self, page, url):
        self.page, self.url = page, url

    def follow(self, name, within="main"):
        self.page.locator(within).get_by_role("link", name=name).first.click()

    def press(self, name):
        self.page.get_by_role("main").get_by_role("button", name=name).first.click()

    def sees(self, text):
        expect(self.page.get_by_role("main")).to_contain_text(text)

    def check_look(self):
        self.page.wait_for_load_state()
        assert_accessible(self.page)

    def visit(self, title):
        self.page.goto(f"{self.url}/search/?q={title}")
        self.follow(title)

    def correct(self, title, tab="Mentions"):
        self.visit(title)
        self.follow("Correct")
        self.follow(tab, ".desk-tabs")

    def find(self, label, text):
        self.page.get_by_label(label).fill(text)
        self.press("Find")

    def undo(self):
        self.follow("See or undo")
        self.press("Undo")
        self.sees("Undone by keeper")

    def key(self, key, outcome):
        self.page.wait_for_load_state()
        self.page.keyboard.press(key)
        self.sees(outcome)


def review_by_keyboard(desk):
    desk.page.goto(f"{desk.url}/desk/")
    desk.sees("Was this header read rightly?")
    desk.key("j", "Are these one work?")
    desk.check_look()
    desk.key("s", "Which work does this stand for?")
    desk.key("u", "Are these one work?")
    desk.key("d", "Which work does this stand for?")
    desk.key("1", "You have skipped all")
    desk.key("u", "Which work does this stand for?")
    desk.key("d", "You have skipped all")
    desk.key("k", "Was this header read rightly?")
    desk.key("y", "Nothing waits for review.")


def split_merge_and_relate(desk):
    page = desk.page
    desk.correct(HANDBOOK)
    page.get_by_role("checkbox").first.check()
    desk.check_look()
    desk.press("Split off")
    desk.sees("2 citations")
    desk.follow("Merge", ".desk-tabs")
    desk.follow("Compare")
    desk.sees("marked these works as different")
    desk.press("Merge them")
    desk.sees("3 citations")

    desk.follow("Merge", ".desk-tabs")
    desk.find("other work", PEBBLES)
    desk.follow("Compare")
    desk.check_look()
    comparison = page.url
    page.get_by_label(PEBBLES).check()
    desk.press("Merge them")
    expect(page.get_by_role("heading", level=1)).to_have_text(PEBBLES)
    desk.undo()

    page.goto(comparison)
    page.get_by_label("Its relation").select_option("part")
    desk.press("Relate them")
    desk.follow("Relations")
    desk.sees("Part of")
    desk.press("Remove the relation")
    desk.sees("No edition, translation")


def edit_fields_and_references(desk):
    page = desk.page
    desk.correct(STORMS, "Fields")
    page.get_by_label("Volume").fill("22")
    desk.check_look()
    desk.press("Save")
    desk.sees("Edited a work")
    expect(page.get_by_label("Corrected by a librarian")).to_have_count(1)

    desk.follow("References", ".desk-tabs")
    desk.follow("Fix")
    page.wait_for_load_state()
    assert page.get_by_alt_text("The page of the file").evaluate("image => image.naturalWidth") > 500
    page.get_by_label("as printed").fill(f"Quarrender S, Lisle M. {WAVES}. Coastal Notes. 2001;4(2):88-97.")
    desk.press("Save")
    expect(page.locator(".references li").first.get_by_role("link", name=WAVES)).to_be_visible()
    desk.follow("Add a reference")
    page.get_by_label("as printed").fill("Nettlecombe J. Dune grasses of the north. Eastmere: Harbour Press; 2003.")
    desk.press("Save")
    expect(page.locator(".references li")).to_have_count(4)
    desk.follow("Move")
    desk.find("other work", TIDES)
    desk.press("Move here")
    expect(page.locator(".references li").first.get_by_role("link", name=TIDES)).to_be_visible()
    desk.press("Remove")
    expect(page.locator(".references li")).to_have_count(3)
    desk.follow("History")
    desk.press("Undo")
    desk.sees("Undid an operation")


def merge_and_split_names(desk):
    for name, other in (("Dinah Oakhurst", "Sandoe"), ("Shore Ecology", "Field Methods")):
        desk.visit(CRABS)
        desk.follow(name)
        desk.follow("Correct")
        desk.find("Name or number", other)
        desk.page.locator("[name=other]").check()
        desk.press("Merge the selected")
        desk.page.locator("[name=member]").first.check()
        desk.press("Split off the selected")
        desk.page.get_by_label("Name to show").fill("Renamed")
        desk.press("Rename")
        expect(desk.page.get_by_role("heading", level=1)).to_have_text("Renamed")
        desk.undo()


def keep_a_collection(desk):
    page = desk.page
    page.goto(f"{desk.url}/desk/collections/")
    desk.follow("Shores")
    page.get_by_label("Signed-in readers").check()
    desk.check_look()
    desk.press("Save")
    desk.sees("Changed a collection")
    page.get_by_label("storms.pdf").check()
    desk.press("Remove the selected")
    desk.sees("Documents 2")
    page.get_by_text("Remove this collection").click()
    desk.press("Remove the collection")
    desk.sees("This collection is removed")
    desk.undo()


def report_as_a_reader(desk):
    page = desk.page
    page.goto(f"{desk.url}/accounts/new/")
    page.get_by_label("Username").fill("anna")
    page.get_by_label("Password").fill(PASSWORD)
    desk.press("Save")
    desk.sees("is saved")
    keeper = page.context.cookies()
    page.context.clear_cookies()
    desk.visit(TIDES)
    desk.follow("Report a mistake")
    page.get_by_label("Username").fill("anna")
    page.get_by_label("Password").fill(PASSWORD)
    desk.press("Sign in")
    page.get_by_label("What is wrong?").fill("The year is 2010.")
    desk.press("Send")
    desk.sees("Thank you")
    page.context.add_cookies(keeper)
    page.goto(f"{desk.url}/desk/")
    desk.sees("The year is 2010.")
    desk.key("y", "Closed a reader's report")


@pytest.mark.browser
def test_a_librarian_corrects_the_library(installation, page, tmp_path):
    installation.run("ingest", *write_papers(tmp_path / "papers"), "--collection", "Shores")
    installation.run("shell", "--command", CASES)
    with installation.serving("--no-worker") as server:
        server.sign_up(page)
        desk = Desk(page, server.url)
        review_by_keyboard(desk)
        edit_fields_and_references(desk)
        page.set_viewport_size(PHONE)
        split_merge_and_relate(desk)
        merge_and_split_names(desk)
        keep_a_collection(desk)
        report_as_a_reader(desk)
    installation.run("verify")
