import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.utils.html import escape

from portal.catalogue.bibliographies import references_of
from portal.catalogue.changes import graph_change
from portal.catalogue.merging import merge_works
from portal.catalogue.models import Access, Authorship, Collection, Separation, Source, Standing, VenueName, Work
from portal.catalogue.refresh import refresh_works
from portal.catalogue.relinking import relink
from portal.desk import operations as do
from portal.desk.errors import Conflict, Refusal
from portal.desk.models import Kind, Operation
from portal.desk.relations import relations_of
from tests.portal.desk.shelf import A, B, C, D, E, F, assert_sound, count_of, fill, header, id_of, reference, state
from tests.support.catalogue import add_paper, invented, work_of

TEXT = "Penhallow R. A handbook of coastal sediments. Eastmere: Harbour Press; 1995."


@pytest.fixture(autouse=True)
def uploads(library):
    yield fill()
    assert_sound()


def author_of(record, position=0):
    return Authorship.objects.get(work=id_of(record), position=position).author


def test_a_merge_counts_each_citing_work_once_takes_the_chosen_values_and_outlasts_relinking(user):
    c, d = id_of(C), id_of(D)
    operation = do.merge_works(user, d, [c], {"title": D["title"], "volume": None})
    relink()
    merged = Work.objects.get(id=d)
    assert (merged.citation_count, merged.title, "volume" in merged.record) == (3, D["title"], False)
    assert Work.objects.get(id=c).merged_into == merged
    assert (operation.user, C["title"] in operation.note) == (user, True)


def test_a_split_outlasts_ingests_and_relinking_although_the_mentions_are_alike(user):
    old, leaving = id_of(C), reference(A, C)
    do.split_work(user, [leaving.id])
    add_paper(invented(50), cites=[C])
    relink()
    assert reference(B, C).work_id == reference(F, C).work_id == old != reference(A, C).work_id


def test_unmerging_gives_later_citations_to_the_work_that_they_name(user):
    c, e = id_of(C), id_of(E)
    merge = do.merge_works(user, c, [e])
    add_paper(invented(50), cites=[E])
    add_paper(invented(51), cites=[C])
    assert Work.objects.get(id=c).citation_count == 5
    do.undo(user, merge.id)
    assert (id_of(C), count_of(C), id_of(E), count_of(E)) == (c, 4, e, 2)


def test_one_merge_of_several_can_be_undone_and_the_others_still_hold(user):
    c, d = id_of(C), id_of(D)
    before = state()
    first, second = do.merge_works(user, c, [id_of(E)]), do.merge_works(user, c, [d])
    do.undo(user, first.id)
    relink()
    assert (count_of(E), Work.objects.get(id=d).merged_into_id) == (1, c)
    do.undo(user, second.id)
    assert state()["edges"] == before["edges"]


def test_an_undo_follows_a_merge_that_linking_has_made_since(user):
    a, d, e = id_of(A), id_of(D), id_of(E)
    operation = do.merge_works(user, d, [e], {"volume": "777"})
    with graph_change():
        merge_works(a, [d])
        refresh_works([a, d])
    do.undo(user, operation.id)
    assert (id_of(E), count_of(E), Work.objects.get(id=a).corrections) == (e, 1, {})


def test_an_undo_names_the_later_operation_that_builds_on_it(user):
    split = do.split_work(user, [reference(A, C).id])
    new = reference(A, C).work_id
    edit = do.edit_work(user, new, {"title": "Another"})
    with pytest.raises(Conflict, match=f"#{edit.id}: Edited a work"):
        do.undo(user, split.id)
    do.undo(user, edit.id)
    do.undo(user, split.id)
    assert Work.objects.get(id=new).merged_into == work_of(C)
    with pytest.raises(Conflict, match="already"):
        do.undo(user, split.id)


def test_every_kind_of_operation_is_undone_and_done_again_exactly(user, librarian, uploads):
    a, b, c, d, f = map(id_of, (A, B, C, D, F))
    author, venue, collection = author_of(A).id, work_of(A).venue_id, uploads[0].collection_id
    steps = [
        lambda: do.merge_authors(user, author, [author_of(E).id]),
        lambda: do.split_author(user, author, [Authorship.objects.get(work=a, author=author).id]),
        lambda: do.rename_author(user, author, "Another"),
        lambda: do.merge_venues(user, venue, [work_of(B).venue_id]),
        lambda: do.split_venue(user, venue, [VenueName.objects.get(name=B["container-title"]).id]),
        lambda: do.rename_venue(user, venue, "Annals"),
        lambda: do.edit_work(user, a, {"author": F["author"]}),
        lambda: do.relate_works(user, a, "part", b),
        lambda: do.remove_relation(user, relations_of(a, user)[0].id),
        lambda: do.split_work(user, [reference(F, C).id]),
        lambda: do.move_mentions(user, [reference(B, A).id], f),
        lambda: do.keep_apart(user, c, [d]),
        lambda: do.merge_works(user, c, [d], {"title": "Both"}),
        lambda: do.confirm_mention(user, header(A).id),
        lambda: do.add_reference(user, header(B).id, TEXT),
        lambda: do.fix_reference(user, reference(A, E).id, TEXT),
        lambda: do.remove_mentions(user, [header(F).id]),
        lambda: do.close_report(user, do.report_mistake(user, a, "Wrong").id),
        lambda: do.edit_collection(user, collection, {"standing": Standing.HIDDEN}),
        lambda: do.remove_uploads(user, [uploads[0].id]),
        lambda: do.remove_collection(user, collection),
    ]
    after = state()
    for step in steps:
        before, operation, after = after, step(), state()
        undoing = do.undo(user, operation.id)
        assert state() == before, operation
        do.undo(user, undoing.id)
        assert state() == after, operation
        assert escape(operation.note) in librarian.get(operation.get_absolute_url()).text
    assert set(Operation.objects.values_list("kind", flat=True)) == set(Kind)


def test_edits_of_different_fields_are_undone_separately(user):
    work = id_of(A)
    first = do.edit_work(user, work, {"volume": "900"})
    do.edit_work(user, work, {"issued": {"date-parts": [[2020, 2]]}})
    do.undo(user, first.id)
    assert (work_of(A).record["volume"], work_of(A).year) == (A["volume"], 2020)
    assert set(work_of(A).citations_made.values_list("year", flat=True)) == {2020}


def test_later_references_find_a_work_by_its_corrected_fields(user):
    right = invented(60)
    do.edit_work(user, id_of(F), right)
    add_paper(invented(50), cites=[right])
    assert (work_of(right).held, count_of(right)) == (True, 1)


def test_a_colleagues_unseen_change_is_a_conflict(user, administrator):
    seen = Operation.objects.last_id()
    do.edit_work(administrator.user, id_of(A), {"volume": "1"}, seen=seen)
    do.edit_work(user, id_of(B), {"volume": "2"}, seen=seen)
    with pytest.raises(Conflict, match="administrator changed this"):
        do.edit_work(user, id_of(A), {"volume": "2"}, seen=seen)
    assert work_of(A).record["volume"] == "1"


def test_moving_a_reference_moves_its_citation_and_an_emptied_work_redirects(user):
    do.move_mentions(user, [reference(F, C).id], id_of(D))
    assert (count_of(C), count_of(D), Separation.objects.count()) == (2, 3, 1)
    emptied, target = id_of(E), id_of(F)
    do.move_mentions(user, [reference(A, E).id], target)
    assert Work.objects.get(id=emptied).merged_into_id == target


def test_references_are_added_fixed_and_removed_in_their_places(user):
    old = reference(A, D)
    do.fix_reference(user, old.id, TEXT, {"edition": "2"})
    do.add_reference(user, header(A).id, "Typed by hand", {field: B[field] for field in B}, after=0, page=2)
    do.remove_mentions(user, [reference(A, C).id])
    added, fixed, last = references_of([id_of(A)], Standing.PUBLIC)[id_of(A)]
    assert (added.work, added.record["source-page"], last.work) == (work_of(B), 2, work_of(E))
    assert (fixed.work.year, fixed.record["edition"], fixed.work.citation_count) == (1995, "2", 1)
    assert (count_of(B), count_of(C), count_of(D)) == (2, 2, 1)
    old.refresh_from_db()
    assert (old.removed, old.record["title"]) == (True, D["title"])


def test_a_relation_shows_from_both_ends_follows_merges_and_hides_with_its_work(user):
    a, b, f = id_of(A), id_of(B), id_of(F)
    do.relate_works(user, f, "translation", a)
    do.merge_works(user, b, [a])
    assert [(r.label, r.work.id) for r in relations_of(f, user)] == [("Translation of", b)]
    assert [(r.label, r.work.id) for r in relations_of(b, AnonymousUser())] == [("Translated as", f)]
    with pytest.raises(Refusal, match="already"):
        do.relate_works(user, b, "translation", f)
    do.edit_collection(user, Collection.objects.get(name="Gifts").id, {"standing": Standing.HIDDEN})
    assert relations_of(b, AnonymousUser()) == []
    do.remove_relation(user, relations_of(b, user)[0].id)
    assert relations_of(f, user) == []


def test_merging_and_splitting_authors_decides_self_citations_for_good(user):
    do.merge_authors(user, author_of(A).id, [author_of(E).id], "One Person")
    shared = author_of(B)
    do.split_author(user, shared.id, [shared.authorships.get(work=id_of(D)).id])
    relink()
    assert (author_of(E).name, work_of(E).independent_count, work_of(D).independent_count) == ("One Person", 0, 2)


def test_unmerging_authors_regroups_the_names_that_came_since(user):
    absorbed = author_of(E)
    merge = do.merge_authors(user, author_of(A).id, [absorbed.id])
    later = invented(50, author=E["author"])
    add_paper(later)
    do.undo(user, merge.id)
    assert_sound()
    assert author_of(later) == author_of(E) == absorbed


def test_merging_and_splitting_venues_moves_their_works_for_good(user):
    venue, spelling = work_of(A).venue_id, work_of(B).venue.names.get()
    do.merge_venues(user, venue, [work_of(B).venue_id, work_of(C).venue_id])
    do.split_venue(user, venue, [spelling.id])
    do.rename_venue(user, venue, "Annals")
    relink()
    assert (work_of(C).venue.name, work_of(B).venue.name) == ("Annals", B["container-title"])


def test_removing_a_document_or_collection_takes_its_citations_away(user, uploads):
    do.remove_uploads(user, [uploads[0].id])
    assert (count_of(C), work_of(A).held) == (2, False)
    do.remove_collection(user, uploads[2].collection_id)
    assert (count_of(C), work_of(F).standing) == (1, Standing.WITHDRAWN)


def test_a_collections_settings_reach_its_files(user, uploads):
    papers = uploads[0].collection_id
    renaming = do.edit_collection(user, papers, {"name": "Offprints", "access": Access.EVERYONE})
    assert Source.objects.get(id=uploads[0].source_id).is_readable_by(AnonymousUser())
    with pytest.raises(Refusal, match="already exists"):
        do.edit_collection(user, papers, {"name": "Gifts"})
    Collection.objects.create(name="Papers")
    with pytest.raises(Refusal, match="old name"):
        do.undo(user, renaming.id)


def test_wrong_calls_are_refused_and_leave_no_trace(user, reader):
    before, a = state(), id_of(A)
    wrong_values = [
        {"colour": "red"},
        {"title": ["a"]},
        {"title": "a\0"},
        {"author": [{"given": "Ann"}]},
        {"author": "Ann"},
        {"issued": 2001},
        {"issued": {"date-parts": [[2001, 13]]}},
        {"issued": {"date-parts": [[]]}},
        {},
    ]
    for call in (
        *(lambda values=values: do.edit_work(user, a, values) for values in wrong_values),
        lambda: do.merge_works(user, a, [a]),
        lambda: do.merge_works(user, a, [10**30]),
        lambda: do.split_work(user, [reference(A, E).id]),
        lambda: do.split_work(user, [reference(A, C).id, reference(A, D).id]),
        lambda: do.split_work(user, []),
        lambda: do.add_reference(user, reference(A, C).id, TEXT),
        lambda: do.fix_reference(user, reference(A, C).id, " "),
        lambda: do.relate_works(user, a, "sequel", id_of(B)),
        lambda: do.edit_collection(user, Collection.objects.first().id, {"access": 7}),
    ):
        with pytest.raises(Refusal):
            call()
    with pytest.raises(PermissionDenied):
        do.merge_works(reader.user, a, [id_of(B)])
    assert (state(), Operation.objects.count()) == (before, 0)
