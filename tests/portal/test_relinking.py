import pytest

from portal.catalogue.catching_up import catch_up
from portal.catalogue.changes import graph_change
from portal.catalogue.merging import merge_works
from portal.catalogue.models import Authorship, Mention, Separation, Work
from portal.catalogue.refresh import refresh_works
from portal.catalogue.relinking import relink
from portal.operations.consistency import find_problems
from portal.search.entries import search_index
from tests.support.catalogue import add_paper, invented, work_of

A, B, C, D = map(invented, range(4))


@pytest.fixture(autouse=True)
def papers(library):
    return [add_paper(A, cites=[C, D]), add_paper(B, cites=[C, A])]


def state():
    return (
        set(Mention.objects.values_list("id", "work")),
        set(Work.objects.values_list("id", "title", "citation_count", "venue", "merged_into")),
        set(Authorship.objects.values_list("work", "author")),
    )


def split_off_a_reference():
    old = work_of(C)
    with graph_change():
        new = Work.objects.create()
        Mention.objects.filter(id=old.mentions.last().id).update(work=new)
        refresh_works([old.id, new.id])
    return old, new


def relinked():
    moved = relink()
    catch_up()
    assert list(find_problems()) == []
    return moved


def test_a_sound_library_stays_as_it_is():
    before = state()
    assert (relinked(), state()) == (0, before)


def test_a_missed_link_is_made_and_the_spare_id_redirects():
    old, new = split_off_a_reference()
    assert relinked() == 1
    assert (work_of(C).id, work_of(C).citation_count) == (old.id, 2)
    assert Work.objects.get(id=new.id).merged_into == old


def test_a_separation_outranks_the_model():
    old, new = split_off_a_reference()
    Separation.objects.create(work=old, other=new)
    assert relinked() == 0


@pytest.mark.parametrize("decided", [True, False])
def test_a_merge_of_unlike_works_lasts_only_if_a_librarian_made_it(decided):
    survivor, other = work_of(C), work_of(D)
    with graph_change():
        merge_works(survivor.id, [other.id])
        survivor.mentions.update(decided=decided)
        refresh_works([survivor.id, other.id])
    assert relinked() == (0 if decided else 1)


def test_verify_names_each_fault_and_rebuilding_mends_them(papers):
    assert list(find_problems()) == []
    content = papers[0].source.path.read_bytes()
    papers[0].source.path.write_bytes(b"other")
    Work.objects.filter(id=work_of(C).id).update(citation_count=9)
    work_of(D).citations_received.update(year=1)
    problems = " ".join(find_problems())
    for fault in ("paper.txt has changed", "wrong citation count", "does not match", "search index is wrong"):
        assert fault in problems
    papers[0].source.path.write_bytes(content)
    search_index.rebuild()
    relinked()
