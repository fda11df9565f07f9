import pytest

from extraction.errors import UnreadableFile
from extraction.pipeline import Extraction
from portal.catalogue.changes import graph_change
from portal.catalogue.models import FullText, Mention, Origin, Source
from portal.catalogue.refresh import refresh_works
from tests.support.catalogue import add_paper, invented, titled_edges, work_of
from tests.support.papers import write_papers


def cited(number, tail=""):
    return invented(number, raw=f"{invented(number)['title']}. {invented(number)['container-title']}{tail}")


def rows():
    return list(Mention.objects.order_by("id").values())


@pytest.fixture
def next_reading(monkeypatch):
    return lambda outcome: monkeypatch.setattr("extraction.batch.extract_many", lambda paths: [outcome])


def test_with_the_same_models_nothing_changes(command, tmp_path):
    write_papers(tmp_path / "in")
    (tmp_path / "in" / "a.bib").write_text("@book{a, title={Tides}}")
    command("ingest", tmp_path / "in")
    before = rows()
    assert "4 read again" in command("reread")
    assert rows() == before


def test_mentions_that_remain_keep_their_ids_works_and_decisions(command, next_reading):
    source = add_paper(invented(0), [cited(1, ". Page 7"), cited(2), cited(3), cited(4)]).source
    header, mended, removed, vanishing, placed = source.mentions.order_by("id")
    with graph_change():
        Mention.objects.filter(id=removed.id).update(removed=True)
        Mention.objects.filter(id=placed.id).update(decided=True)
        refresh_works([removed.work_id])
    own = Mention.objects.create(source=source, origin=Origin.REFERENCE, cited_in=header, position=5, record=cited(5))
    own.confirmations.create()

    next_reading(Extraction([invented(0, volume="99", references=[cited(6), cited(2), cited(1)])], ["New text"]))
    command("reread")

    again = Mention.objects.get(id=mended.id)
    assert (again.work_id, again.position, again.record) == (mended.work_id, 3, cited(1))
    assert (work_of(invented(0)).id, work_of(invented(0)).record["volume"]) == (header.work_id, "99")
    assert not Mention.objects.filter(id=vanishing.id).exists()
    assert {title for _, title in titled_edges()} == {invented(number)["title"] for number in (1, 4, 5, 6)}
    assert FullText.objects.get().pages == ["New text"]


def test_the_papers_of_a_volume_are_recognised_when_their_order_shifts(command, next_reading):
    add_paper(invented(0))
    next_reading(Extraction([invented(0), invented(1), invented(2, references=[cited(9)])], []))
    command("reread")
    kept = work_of(invented(1)).mentions.get()
    next_reading(Extraction([invented(0), invented(3), invented(1)], []))
    command("reread")
    assert Mention.objects.get(id=kept.id).position == 3
    assert (Mention.objects.count(), titled_edges()) == (3, set())


def test_a_failed_reading_leaves_the_earlier_one(command, next_reading):
    add_paper(invented(0), [cited(1)])
    before = rows()
    next_reading(UnreadableFile("A program is missing."))
    assert "paper.txt: A program is missing." in command("reread", status=1)
    assert (rows(), Source.objects.get().state) == (before, "done")
