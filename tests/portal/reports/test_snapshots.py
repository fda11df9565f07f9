import numpy as np
import pytest

from portal.catalogue.catching_up import catch_up
from portal.catalogue.changes import graph_change
from portal.catalogue.inclusion import include_waiting
from portal.catalogue.merging import merge_works
from portal.catalogue.models import Collection, Source, Standing, Work
from portal.catalogue.refresh import refresh_sources, refresh_works
from portal.desk.operations.merge_authors import merge_authors
from portal.desk.operations.merge_venues import merge_venues
from portal.desk.operations.undo import undo
from portal.reports import following, snapshots
from portal.reports.models import Snapshot
from tests.portal.reports.worked_graph import RECORDS
from tests.support.catalogue import add_paper, invented


def assert_true_to_the_database():
    assert snapshots.stale_tables() == []
    shown = snapshots.current_graph()
    counts = dict(Work.objects.filter(citation_count__gt=0).values_list("id", "citation_count"))
    assert {id: shown.citation_counts[id] for id in np.flatnonzero(shown.citation_counts)} == counts


@pytest.mark.parametrize("most_later", [0, 12, 1000])
@pytest.mark.parametrize("looks_before", [True, False])
def test_figures_are_right_before_and_after_the_follower_catches_up(ids, monkeypatch, most_later, looks_before):
    monkeypatch.setattr(following, "MOST_LATER", most_later)

    def add():
        add_paper(invented(6, author=RECORDS["A"]["author"]), [RECORDS["A"], invented(7)], link=False)
        include_waiting()

    def correct():
        with graph_change():
            Work.objects.filter(id=ids.B).update(
                corrections={"issued": None, "container-title": "Other", "author": None}
            )
            refresh_works([ids.B])

    def merge():
        with graph_change():
            merge_works(ids.C, [ids.D])
            refresh_works([ids.C, ids.D])

    def hide():
        with graph_change():
            Collection.objects.filter(id=ids.Extra).update(standing=Standing.HIDDEN)
            refresh_sources(list(Source.objects.values_list("id", flat=True)))

    for change in (add, correct, merge, hide):
        change()
        if looks_before:
            assert_true_to_the_database()
        catch_up()
        assert_true_to_the_database()
    monkeypatch.setattr(snapshots, "_loaded", None)  # a process that starts now
    assert_true_to_the_database()
    assert len(list(Snapshot.objects.get().path.parent.iterdir())) == 1


def test_a_small_change_rewrites_no_file_and_is_laid_over_the_arrays_once(ids):
    path = Snapshot.objects.get().path
    add_paper(invented(6), [RECORDS["A"]], link=False)
    include_waiting()
    catch_up(background=False)
    shown = snapshots.current_graph()
    catch_up()
    assert not following.follower.notices().exists()
    assert Snapshot.objects.get().path == path
    assert snapshots.current_graph() is shown


def test_a_lost_or_damaged_file_changes_no_figure(ids, monkeypatch):
    for harm in (lambda path: path.write_bytes(path.read_bytes()[:200]), lambda path: path.unlink()):
        harm(Snapshot.objects.get().path)
        monkeypatch.setattr(snapshots, "_loaded", None)
        assert_true_to_the_database()
    catch_up()
    assert Snapshot.objects.get().path.exists()


def test_a_long_backlog_is_taken_in_at_once(ids, monkeypatch):
    monkeypatch.setattr(following, "LARGEST_PATCH", 2)
    monkeypatch.setattr(snapshots, "patch", None)
    add_paper(invented(6), [RECORDS["A"], invented(7)])
    assert not following.follower.notices().exists()
    assert_true_to_the_database()


def test_an_unannounced_change_is_detected(ids):
    Work.objects.filter(id=ids.A).update(year=1999)
    assert snapshots.stale_tables() == ["works"]


def test_figures_follow_a_librarians_merges_and_their_undoing(ids, librarian):
    for merge, survivor, other in [(merge_authors, ids.Ash, ids.Deal), (merge_venues, ids.Alpha, ids.Beta)]:
        operation = merge(librarian.user, survivor, [other])
        assert_true_to_the_database()
        undo(librarian.user, operation.id)
        assert_true_to_the_database()
