"""Hiding, opening and removing a collection that is too large to wait for."""

import pytest

from extraction.keywords.concepts import Concept
from portal.catalogue.catching_up import catch_up
from portal.catalogue.models import Access, Authorship, Source, Standing, Work
from portal.desk import consequences, publishing
from portal.desk import operations as do
from portal.index.interface import IndexUnavailable
from portal.search.entries import search_index
from portal.thesaurus.editing import import_thesaurus
from portal.thesaurus.models import Filing
from tests.portal.desk.shelf import A, B, C, D, F, assert_sound, fill, id_of, state
from tests.support.catalogue import add_paper, invented, work_of

HIDE = {"standing": Standing.HIDDEN}


@pytest.fixture
def papers(library, monkeypatch):
    monkeypatch.setattr(consequences, "MOST_WAITED_FOR", 1)
    monkeypatch.setattr(publishing, "BATCH", 2)
    return fill()[0].collection_id


@pytest.fixture
def queued(monkeypatch):
    """What is asked of a worker that does not answer."""
    tasks = []
    monkeypatch.setattr("portal.queue.enqueue", tasks.append)
    return tasks


def hide(librarian, collection):
    settings = {"name": "Papers", "access": Access.STAFF, "action": "save"}
    return librarian.post(f"/desk/collections/{collection}/", settings | HIDE, follow=True)


def test_hiding_is_said_to_be_under_way_until_nothing_shows(papers, queued, librarian, user, client):
    do.edit_collection(user, papers, {"access": Access.EVERYONE})
    catch_up()
    page = hide(librarian, papers)
    assert "is under way" in page.text
    assert "Works left: 5." in page.text
    assert "notice success" not in page.text
    assert Source.objects.filter(standing=Standing.HIDDEN, access=Access.STAFF).count() == 2
    assert client.get(f"/works/{id_of(A)}/").status_code == 200

    (task,) = queued
    task()
    assert "is finished" in librarian.get(f"/desk/log/{page.context['latest'].id}/progress/").text
    assert {work.title for work in Work.objects.public()} == {record["title"] for record in (B, C, F)}
    assert not search_index.follower.notices().exists()
    assert_sound()


def test_a_backlog_is_resumed_after_a_crash(papers, user, monkeypatch):
    hiding = do.edit_collection(user, papers, HIDE)

    def crash_in_the_second_batch(operation, works):
        consequences.refresh_for(operation, works)
        if hiding.backlog.count() < 5:
            raise MemoryError

    with monkeypatch.context() as patch:
        patch.setattr(publishing, "refresh_for", crash_in_the_second_batch)
        with pytest.raises(MemoryError):
            catch_up()
    assert (hiding.under_way, hiding.backlog.count()) == (True, 3)
    assert_sound()
    assert (hiding.under_way, work_of(D).standing) == (False, Standing.HIDDEN)


def test_even_a_small_change_is_under_way_while_the_index_is_down(library, queued, librarian, monkeypatch):
    def down(*_):
        raise IndexUnavailable

    collection = fill()[0].collection_id
    with monkeypatch.context() as patch:
        patch.setattr(type(search_index.follower), "catch_up", down)
        assert "Search is being brought up to date" in hide(librarian, collection).text
    catch_up()
    assert "is under way" not in librarian.get("/desk/").text


@pytest.mark.parametrize("batches", [0, 1, 3])
def test_an_undo_at_any_moment_restores_everything(papers, user, batches):
    """A public reference names only the first author, so hiding the paper itself takes the second off the work."""
    add_paper(invented(9), cites=[A | {"author": A["author"][:1]}], collection="Gifts")
    second = Authorship.objects.get(work=id_of(A), position=1)
    do.rename_author(user, second.author_id, "A. Second")
    before = state()
    hiding = do.edit_collection(user, papers, HIDE)
    for _ in range(batches):
        publishing._refresh_batch(hiding)
    assert Authorship.objects.filter(id=second.id).exists() == (batches == 0)
    do.undo(user, hiding.id)
    assert state() == before
    assert_sound()


def test_it_is_not_finished_while_a_subject_from_a_hidden_text_shows(library, queued, librarian):
    import_thesaurus("Shores", [Concept("peat", en="peat")])
    add_paper(A, collection="Gifts")
    collection = add_paper(A, text="Peat lies on peat.").collection_id
    assert Filing.objects.exists()
    assert "is under way" in hide(librarian, collection).text
    publishing.follower.catch_up()
    assert not Filing.objects.exists()


def test_opening_the_full_text_leaves_cited_works_alone(papers, user):
    opening = do.edit_collection(user, papers, {"access": Access.EVERYONE})
    assert set(opening.backlog.values_list("work", flat=True)) == {id_of(A), id_of(B)}
