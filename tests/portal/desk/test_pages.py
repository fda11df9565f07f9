import pytest
from lxml import html

from portal.catalogue.models import Authorship, Doubt, Standing, Work
from portal.desk import operations as do
from portal.desk.errors import Refusal
from portal.desk.field_texts import from_text, to_text
from portal.desk.models import Operation, Report
from portal.desk.review.queue import waiting_cases, waiting_counts
from tests.portal.desk.shelf import A, B, C, D, E, F, assert_sound, count_of, fill, header, id_of, reference, state
from tests.support.catalogue import add_paper, invented, work_of


@pytest.fixture
def uploads(library):
    return fill()


def form_on(response, holding):
    """What a browser would send from the form that has this field."""
    (form,) = html.fromstring(response.text).xpath(f"//form[.//*[@name='{holding}']]")
    empty = dict.fromkeys(form.xpath(".//input[not(@value)]/@name"), "")
    return empty | {name: value.removeprefix("\n") for name, value in form.form_values()}


def doubt(mention, other, ambiguous=False):
    return Doubt.objects.create(mention=mention, other=other, score=0.4, reason="Same year", ambiguous=ambiguous)


def test_the_second_of_two_editors_is_told_and_loses_nothing(uploads, librarian, administrator):
    address = f"/desk/works/{id_of(A)}/fields/"
    first, second = (form_on(client.get(address), "title") for client in (librarian, administrator))
    librarian.post(address, first | {"volume": "700"})
    mistyped = administrator.post(address, second | {"issue": "8", "issued": "soon"})
    assert "Write a year" in mistyped.text
    conflict = administrator.post(address, form_on(mistyped, "title") | {"issued": "1990"})
    assert "librarian changed this after you opened it" in conflict.text
    again = form_on(conflict, "title")
    assert (again["volume"], again["issue"], work_of(A).corrections) == ("700", "8", {"volume": "700"})
    administrator.post(address, again)
    assert work_of(A).corrections == {"volume": "700", "issue": "8"}
    librarian.post(address, form_on(librarian.get(address), "title") | {"reset": "volume"})
    assert work_of(A).record["volume"] == A["volume"]


def test_saving_a_collection_after_a_conflict_keeps_the_colleagues_setting(uploads, librarian, administrator):
    collection = uploads[0].collection
    address = f"/desk/collections/{collection.id}/"
    form = form_on(librarian.get(address), "access")
    do.edit_collection(administrator.user, collection.id, {"standing": Standing.HIDDEN})
    conflict = librarian.post(address, form | {"name": "Offprints", "action": "save"})
    assert "administrator changed this" in conflict.text
    librarian.post(address, form_on(conflict, "access") | {"action": "save"})
    collection.refresh_from_db()
    assert (collection.name, collection.standing) == ("Offprints", Standing.HIDDEN)


def test_a_form_does_not_fix_values_that_an_ingest_changed_while_it_was_open(uploads, librarian):
    address = f"/desk/works/{id_of(E)}/fields/"
    form = form_on(librarian.get(address), "title")
    add_paper(E | {"abstract": "Newly known."})
    librarian.post(address, form | {"issue": "8"})
    assert (work_of(E).corrections, work_of(E).record["abstract"]) == ({"issue": "8"}, "Newly known.")


@pytest.mark.parametrize(
    ("field", "typed", "value"),
    [
        ("issued", "2003", {"date-parts": [[2003]]}),
        ("issued", "31.12.2003", {"date-parts": [[2003, 12, 31]]}),
        (
            "author",
            "van Gogh, Vincent\r\n\r\n{Food, Drink; Co}",
            [{"family": "van Gogh", "given": "Vincent"}, {"literal": "Food, Drink; Co"}],
        ),
        ("author", "Иванов И. И.; Plato", [{"family": "Иванов", "given": "И. И."}, {"family": "Plato"}]),
        ("keywords", " moss \nroofs", ["moss", "roofs"]),
        ("title", " ", None),
    ],
)
def test_typed_values(field, typed, value):
    assert from_text(field, typed) == value == from_text(field, to_text(field, value))


def test_several_names_on_one_line_are_not_taken_for_one():
    with pytest.raises(Refusal, match="line of its own"):
        from_text("author", "Иванов И.И., Петров П.П.")


def test_the_queue_puts_the_most_citations_first_and_drops_what_is_settled(uploads, user, reader):
    small, large = doubt(reference(A, E), reference(A, C)), doubt(reference(A, D), reference(B, C))
    doubt(reference(F, C), reference(B, D))
    unsure = invented(50, confidence=0.1)
    add_paper(unsure, cites=[invented(51, confidence=0.1), C | {"confidence": 0.1}, invented(52, confidence=0.9)])
    reader.post(f"/works/{id_of(C)}/report/", {"text": "The year is wrong."})
    assert [(case.section, case.impact) for case in waiting_cases(9)] == [
        ("report", 5),
        ("extraction", 3),
        ("pair", 2),
        ("pair", 1),
        ("extraction", 1),
    ]
    do.close_report(user, Report.objects.get().id)
    do.edit_work(user, id_of(unsure), {"volume": "1"})
    do.confirm_mention(user, reference(unsure, invented(51)).id)
    do.keep_apart(user, large.other.work_id, [large.mention.work_id])
    merge = do.merge_works(user, small.other.work_id, [small.mention.work_id])
    assert sum(waiting_counts().values()) == 0
    do.undo(user, merge.id)
    assert [case.key for case in waiting_cases(9)] == [small.id]


def test_an_ambiguous_reference_goes_to_the_chosen_work(uploads, librarian):
    for rival in (reference(A, C), reference(A, D)):
        doubt(reference(A, E), rival, ambiguous=True)
    page = html.fromstring(librarian.get("/desk/").text)
    (second,) = page.xpath("//form[button[@aria-keyshortcuts='2']]")
    chosen = id_of(D)
    librarian.post("/desk/", {"verdict": "same", "id": second.xpath("*[@name='id']/@value")})
    assert (reference(A, E).work_id, waiting_cases(1)) == (chosen, [])


def test_reports_are_limited_and_stay_text(uploads, reader, librarian):
    address = f"/works/{id_of(A)}/report/"
    responses = [reader.post(address, {"text": "<b>Wrong</b>"}) for _ in range(31)]
    assert (Report.objects.count(), "many reports" in responses[-1].text) == (30, True)
    assert "&lt;b&gt;Wrong" in librarian.get("/desk/").text


def test_changing_one_field_of_a_reference_keeps_the_others(uploads, librarian):
    address = f"/desk/mentions/{reference(A, E).id}/fix/"
    page = librarian.get(address)
    assert "The first page of A." in page.text
    librarian.post(address, form_on(page, "text") | {"issue": "4"})
    assert reference(A, E).record.items() >= (E | {"issue": "4"}).items()


def test_a_page_returns_only_to_this_site(uploads, librarian):
    operation = do.keep_apart(librarian.user, id_of(A), [id_of(B)])
    assert librarian.post(f"/desk/log/{operation.id}/?next=//example.org/").url == f"/desk/log/{operation.id}/"


def test_the_admin_acts_through_the_operations_and_edits_nothing_itself(uploads, administrator):
    def act(model, action, *ids):
        return administrator.post(f"/admin/{model}/", {"action": action, "_selected_action": ids}, follow=True)

    before = state()
    assert "Number to keep" in act("catalogue/work", "compare", id_of(C), id_of(D)).text
    assert "Which work" in act("catalogue/mention", "move", reference(A, C).id).text
    act("catalogue/mention", "remove", reference(A, D).id)
    assert count_of(D) == 1
    act("catalogue/work", "keep_apart", id_of(C), id_of(D))
    act("catalogue/mention", "split", reference(F, C).id)
    act("catalogue/author", "merge", *Authorship.objects.filter(position=1).values_list("author", flat=True)[:2])
    act("catalogue/venue", "merge", work_of(A).venue_id, work_of(B).venue_id)
    act("catalogue/upload", "remove", uploads[0].id)
    act("catalogue/collection", "hide", header(F).source.uploads.get().collection_id)
    assert Operation.objects.count() == 7
    assert_sound()
    act("desk/operation", "undo", *Operation.objects.values_list("id", flat=True))
    for page in ("change", "delete"):
        assert administrator.post(f"/admin/catalogue/work/{id_of(A)}/{page}/", {"post": "yes"}).status_code == 403
    assert (state(), Work.objects.public().count()) == (before, 6)


def test_the_queue_offers_to_merge_all_the_works_that_a_reference_fits(uploads, librarian):
    for rival in (C, D):
        doubt(reference(A, E), reference(A, rival), ambiguous=True)
    queue = html.fromstring(librarian.get("/desk/?only=ambiguous").text)
    (comparison,) = queue.xpath("//a[@aria-keyshortcuts='E']/@href")
    merged = librarian.post(comparison, form_on(librarian.get(comparison), "survivor") | {"action": "merge"})
    assert merged.url == "/desk/?only=ambiguous"
    assert len({reference(A, cited).work_id for cited in (C, D, E)}) == 1


@pytest.mark.parametrize(("back", "expected"), [("/desk/?skip=2", "/desk/?skip=2"), ("//example.org", "/references/")])
def test_cancelling_a_fix_leads_back(uploads, librarian, back, expected):
    page = html.fromstring(librarian.get(f"/desk/mentions/{reference(A, E).id}/fix/", {"next": back}).text)
    assert page.xpath("//a[.='Cancel']/@href")[0].endswith(expected)
