import csv
from io import StringIO

import pytest
from django.apps import apps
from django.contrib.auth.models import AnonymousUser
from django.core.files.uploadedfile import SimpleUploadedFile

from portal.catalogue.catching_up import catch_up
from portal.catalogue.models import Access, Standing
from portal.clones.calibrating import calibrate
from portal.clones.full_texts import shared_passages
from portal.clones.listing import State, pairs_in
from portal.clones.models import Pair, Rule
from portal.clones.verdicts import judge
from portal.desk import operations
from tests.similarity.abstracts import CLONE, NEXT_STUDY, ORIGINAL, PASSAGE, RUSSIAN, RUSSIAN_CLONE
from tests.support.catalogue import add_paper, invented, work_of
from tests.support.papers import BODY, OTHERS, make_pdf

FIRST = invented(1, **ORIGINAL)
SECOND = invented(2, **CLONE, author=FIRST["author"])
LIST, MANUSCRIPT, CALIBRATION = (f"/near-duplicates/{page}" for page in ("", "manuscript/", "calibration/"))


def listed(state=State.SUSPECTED, **about):
    return [(pair.first_id, pair.second_id) for pair in pairs_in(state, Rule.current(), **about)]


def ids(*records):
    return tuple(work_of(record).id for record in records)


@pytest.fixture
def uploads(library):
    return [
        add_paper(FIRST, cites=[invented(9)], text=f"{ORIGINAL['abstract']} {PASSAGE}"),
        add_paper(SECOND, cites=[invented(9), FIRST], collection="Later", text=f"<b>{PASSAGE} {RUSSIAN['abstract']}"),
    ]


def test_arrivals_are_checked_and_listed_by_author_and_collection(uploads, librarian):
    russian = [invented(3, **RUSSIAN), invented(4, **RUSSIAN_CLONE)]
    for record in (*russian, invented(5, **NEXT_STUDY)):
        add_paper(record)
    same, different = (group["page"] for group in librarian.get(LIST).context["groups"])
    assert [(pair.first_id, pair.second_id) for pair in (*same, *different)] == [ids(FIRST, SECOND), ids(*russian)]
    assert 0.3 < same[0].shared_text < 0.7
    assert different[0].shared_text is None
    assert listed(collection=uploads[1].collection_id) == [ids(FIRST, SECOND)]
    assert listed(author=work_of(russian[1]).authorships.first().author_id) == [ids(*russian)]
    assert (ids(FIRST)[0], work_of(NEXT_STUDY).id) in listed(State.WEAK)
    assert librarian.get(LIST, {"author": "x"}).status_code == 404


def test_a_verdict_outlives_corrections_and_merges(uploads, librarian):
    user, (first, second) = librarian.user, ids(FIRST, SECOND)
    librarian.post(f"{LIST}{second}/{first}/", {"clone": "true", "note": "The same tables"})
    assert (listed(), listed(State.CONFIRMED)) == ([], [(first, second)])

    operations.edit_work(user, second, {"abstract": RUSSIAN["abstract"]})
    add_paper(invented(6))
    (survivor,) = ids(invented(6))
    merge = operations.merge_works(user, survivor, [first])
    catch_up()
    assert listed(State.CONFIRMED) == [(second, survivor)]
    operations.undo(user, merge.id)
    catch_up()
    assert listed(State.CONFIRMED) == [(first, second)]
    assert "The same tables" in librarian.get(f"{LIST}{first}/{second}/").text

    librarian.post(f"{LIST}{first}/{second}/", {"clone": ""})
    assert listed(State.CONFIRMED) == []


def test_a_removed_work_leaves_the_lists(uploads, librarian):
    operations.remove_uploads(librarian.user, [uploads[1].id])
    catch_up()
    assert not Pair.objects.exists()


def test_passages_are_for_those_who_may_read_both(uploads, librarian, reader):
    pair = ids(FIRST, SECOND)
    assert "<mark>Each transect" in librarian.get(Pair.objects.get().get_absolute_url()).text
    assert reader.get(Pair.objects.get().get_absolute_url()).status_code == 403
    for upload in uploads:
        assert shared_passages(*pair, reader.user) is None
        operations.edit_collection(librarian.user, upload.collection_id, {"access": Access.READERS})
    assert shared_passages(*pair, reader.user).passages
    assert shared_passages(*pair, AnonymousUser()) is None


def test_reports_count_a_confirmed_clones_citations_once(uploads, librarian, client):
    def counts(**query):
        rows = csv.DictReader(StringIO(client.get("/reports/works.csv", query).getvalue().decode("utf-8-sig")))
        found = {row["title"]: int(row["citations"]) for row in rows}
        return [found.get(record["title"], 0) for record in (FIRST, SECOND, invented(9))]

    add_paper(invented(7), cites=[FIRST, SECOND])
    add_paper(invented(8), cites=[SECOND])
    assert counts(clones="once") == [2, 2, 2]
    judge(librarian.user, *ids(FIRST, SECOND), clone=True)
    assert counts() == [2, 2, 2]
    assert counts(clones="once") == [1, 1, 1]
    assert "clones=once" in client.get("/reports/works/", {"clones": "once"}).text


def test_a_manuscript_is_checked_and_nothing_is_stored(uploads, librarian, settings):
    def stored():
        return [model.objects.count() for model in apps.get_models() if hasattr(model, "objects")]

    add_paper(invented(5), collection="Sealed", text=BODY)
    operations.edit_collection(librarian.user, work_of(invented(5)).holdings.get().collection_id, {"standing": 1})
    catch_up()
    before = stored(), set((settings.HOME / "files").rglob("*"))
    found = librarian.post(MANUSCRIPT, ORIGINAL).context["likenesses"]
    assert [(each.work.id, each.suspect) for each in found] == [(id, True) for id in ids(FIRST, SECOND)]

    file = SimpleUploadedFile("draft.pdf", make_pdf("A new look at shingle", "Ann Lisle", "Draft", OTHERS))
    (found,) = librarian.post(MANUSCRIPT, {"manuscript": file}).context["likenesses"]
    assert (found.work.standing, found.suspect, found.comparison.share) == (Standing.HIDDEN, True, 1)
    assert (stored(), set((settings.HOME / "files").rglob("*"))) == before

    for bad in ({"abstract": "Too short"}, {"manuscript": SimpleUploadedFile("draft.pdf", b"%PDF-1.4 broken")}):
        assert "errorlist" in librarian.post(MANUSCRIPT, bad).text


def test_calibration_follows_the_verdicts(librarian):
    assert "needs more verdicts" in librarian.get(CALIBRATION).text
    for number in range(10):
        words = " ".join(invented(100 * part + number)["title"] for part in range(1, 6)).split()
        add_paper(invented(number, abstract=" ".join(words)), link=False)
        add_paper(invented(50 + number, abstract=" ".join(words[number:])), link=number == 9)
    for place, pair in enumerate(Pair.objects.scored("jaccard").order_by("-score")):
        judge(librarian.user, pair.first_id, pair.second_id, clone=place < 5)
    best = next(trial.best for trial in calibrate().trials if trial.method == "jaccard")
    assert best == (pytest.approx(26 / 42, abs=1e-4), 1, 1)
    assert "<polyline" in librarian.get(CALIBRATION, {"criterion": "balance", "drop_author_words": "on"}).text

    assert librarian.post(CALIBRATION, {"method": "jaccard", "threshold": "7"}).status_code == 400
    librarian.post(CALIBRATION, {"method": "jaccard", "threshold": best.threshold, "drop_author_words": "False"})
    assert Rule.current().key == "jaccard"
    for pair in Pair.objects.all():
        judge(librarian.user, pair.first_id, pair.second_id, clone=None)
    assert len(listed()) == len(listed(State.WEAK)) == 5
