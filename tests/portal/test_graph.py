import random
from collections import Counter

import pytest
from django.db import DatabaseError

from portal.catalogue import batches, inclusion
from portal.catalogue.canopies import canopy_index
from portal.catalogue.catching_up import catch_up
from portal.catalogue.changes import graph_change
from portal.catalogue.descriptions import REFERENCES_HEARD
from portal.catalogue.merging import merge_works
from portal.catalogue.models import Citation, Collection, Mention, Source, Standing, Work
from portal.catalogue.refresh import refresh_sources, refresh_works
from portal.catalogue.relinking import relink
from portal.index.interface import IndexUnavailable
from portal.operations.consistency import find_problems
from tests.support.catalogue import add_paper, invented, titled_edges, work_of

pytestmark = pytest.mark.usefixtures("library")
A, B, C = map(invented, range(3))


def test_a_file_fills_the_work_that_citations_made():
    add_paper(A, cites=[B])
    cited = work_of(B)
    assert (cited.held, cited.citation_count) == (False, 1)
    add_paper(B | {"abstract": "Now known."})
    cited.refresh_from_db()
    assert (cited.held, cited.citation_count, cited.record["abstract"]) == (True, 1, "Now known.")
    assert Work.objects.count() == 2


def test_copies_and_repeated_references_count_once():
    add_paper(A, cites=[B, B, A])
    add_paper(A, cites=[B, C])
    assert titled_edges() == {(A["title"], B["title"]), (A["title"], C["title"])}


def test_a_much_cited_work_keeps_counting():
    for number in range(REFERENCES_HEARD + 2):
        add_paper(invented(100 + number), cites=[A], link=number >= REFERENCES_HEARD)
    assert work_of(A).citation_count == REFERENCES_HEARD + 2


def test_a_merged_work_leads_to_the_survivor(client):
    add_paper(A, cites=[B, C])
    survivor, other = work_of(B), work_of(C)
    with graph_change():
        merge_works(survivor.id, [other.id])
        refresh_works([survivor.id, other.id])
    assert list(Citation.objects.values_list("cited", "cited__citation_count")) == [(survivor.id, 1)]
    assert client.get(other.get_absolute_url()).url == survivor.get_absolute_url()


def test_linking_rebuilds_a_lost_index_first():
    add_paper(A, cites=[B])
    canopy_index.current().drop()
    add_paper(C, cites=[B])
    assert work_of(B).citation_count == 2


def test_a_hidden_collection_adds_nothing_to_public_works(client):
    add_paper(A, cites=[B])
    secret = add_paper(B | {"abstract": "Confidential."}, cites=[C], collection="Drafts")
    with graph_change():
        Collection.objects.filter(name="Drafts").update(standing=Standing.HIDDEN)
        refresh_sources([secret.source_id])
    assert "abstract" not in work_of(B).record
    assert titled_edges() == {(A["title"], B["title"])}
    assert client.get(work_of(C).get_absolute_url()).status_code == 404


@pytest.mark.parametrize(("seed", "batch_size"), [(0, 5000), (1, 5000), (2, 7), (3, 2)])
def test_a_random_graph_comes_out_whole_in_any_batches(seed, batch_size, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_SIZE", batch_size)
    chance = random.Random(seed)
    papers = [(invented(n), [invented(chance.randrange(14)) for _ in range(5)]) for n in range(6)]
    for paper, cites in chance.sample(papers, len(papers)):
        add_paper(paper, cites, link=False)
    inclusion.include_waiting()
    catch_up()

    expected = {(paper["title"], cited["title"]) for paper, cites in papers for cited in cites if cited != paper}
    assert titled_edges() == expected
    assert not Mention.objects.filter(work=None).exists()
    counts = Work.objects.filter(citation_count__gt=0).values_list("title", "citation_count")
    assert dict(counts) == Counter(cited for _, cited in expected)
    assert list(find_problems()) == []


def test_later_references_find_a_work_by_its_corrected_description():
    add_paper({"title": "Unreadable scan 17"})
    with graph_change():
        Work.objects.update(corrections=B)
        refresh_works([Work.objects.get().id])
    add_paper(A, cites=[B])
    assert (work_of(B).held, work_of(B).citation_count) == (True, 1)


def test_a_backlog_is_batched_by_title(monkeypatch):
    monkeypatch.setattr(batches, "BATCH_SIZE", 3)
    for record in (A, B, {"raw": "Untitled"}, A | {"title": A["title"].upper()}, B, B, A):
        add_paper(record, link=False)
    titles = dict(Mention.objects.values_list("id", "record__title"))
    found = [{(titles[id] or "").lower() for id in ids} for ids in batches.in_batches(Mention.objects.all())]
    assert found == [{title} for title in sorted([A["title"].lower(), B["title"].lower()])] + [{""}]


def test_a_record_that_makes_linking_fail_is_set_aside_until_relinking(monkeypatch, caplog):
    def plan_unless_b(mentions, catalogue, memo=None, plan_for=inclusion.plan_for):
        if any(mention.record == B for mention in mentions):
            raise ValueError
        return plan_for(mentions, catalogue, memo)

    with monkeypatch.context() as faulty:
        faulty.setattr(inclusion, "plan_for", plan_unless_b)
        source = add_paper(A, cites=[B, C], name="odd.txt").source
    source.refresh_from_db()
    assert titled_edges() == {(A["title"], C["title"])}
    assert (source.state, source.warnings) == (Source.State.DONE, [inclusion.SET_ASIDE])
    assert B["title"] in caplog.text
    assert "odd.txt" in caplog.text
    assert "Run `relink`" in next(find_problems())

    relink()
    catch_up()
    source.refresh_from_db()
    assert titled_edges() == {(A["title"], B["title"]), (A["title"], C["title"])}
    assert source.warnings == list(find_problems()) == []


@pytest.mark.parametrize(
    ("step", "error"), [("plan_for", IndexUnavailable), ("plan_for", ImportError), ("apply_plan", DatabaseError)]
)
def test_an_outage_or_a_broken_installation_sets_nothing_aside(monkeypatch, step, error):
    def fail(*arguments):
        raise error

    monkeypatch.setattr(inclusion, step, fail)
    with pytest.raises(error):
        add_paper(A, cites=[B])
    assert not Mention.objects.filter(set_aside=True).exists()


def test_a_much_cited_work_tells_its_authors_own_citations():
    for number in range(REFERENCES_HEARD):
        add_paper(invented(100 + number), cites=[A], link=False)
    add_paper(B)
    add_paper(C | {"author": A["author"]}, cites=[A, A])
    assert (work_of(A).citation_count, work_of(A).independent_count) == (REFERENCES_HEARD + 1, REFERENCES_HEARD)
    assert list(find_problems()) == []


def test_a_newcomer_that_merges_two_works_brings_their_citations_together():
    add_paper(A, cites=[{name: value for name, value in B.items() if name != "title"}])
    add_paper(C, cites=[{"title": B["title"], "author": B["author"]}])
    assert Work.objects.filter(held=False).count() == 2
    add_paper(B)
    assert work_of(B).citation_count == 2
    assert list(find_problems()) == []


def test_a_citation_is_independent_again_when_a_better_description_drops_the_shared_author():
    add_paper(A, cites=[B | {"author": [*B["author"], A["author"][0]]}])
    assert work_of(B).independent_count == 0
    add_paper(B)
    assert work_of(B).independent_count == 1
    assert list(find_problems()) == []
