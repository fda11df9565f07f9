from io import StringIO

import pytest

from extraction.record import issued_in, year_of
from extraction.references import parse_references, use_lexicon
from portal.catalogue.inclusion import include_waiting
from portal.catalogue.models import Mention
from portal.desk import operations as do
from portal.desk.learning import lexicon
from portal.desk.learning.pairs import decided_pairs
from portal.desk.learning.store import adapted_pair_model, use_adapted_lexicon
from portal.desk.management.commands.retrain import Command
from tests.support.catalogue import add_paper, invented


@pytest.fixture(autouse=True)
def shipped_lexicon_afterwards():
    yield
    use_lexicon(None)


def retrain(**options):
    output = StringIO()
    Command(stdout=output).handle(**{"reset": False} | options)
    return output.getvalue()


def reprinted(record):
    """A kind of duplicate that this library, unlike the shipped model, counts as the same work."""
    elsewhere = invented(1000 + year_of(record))
    return (
        record
        | {field: elsewhere[field] for field in ("container-title", "volume", "page")}
        | {"issued": issued_in(year_of(record) + 3)}
    )


def works_of(record):
    return list(Mention.objects.filter(record__title=record["title"]).values_list("work", flat=True).distinct())


def test_linking_learns_from_decisions_that_stand(user):
    originals = [invented(number) for number in range(15)]
    add_paper(invented(100), cites=originals)
    add_paper(invented(101), cites=map(reprinted, originals))
    assert "Pair model: left as it was (no decisions" in retrain()
    merges = [do.merge_works(user, first, others) for first, *others in map(works_of, originals)]
    do.undo(user, merges[0].id)
    assert [same for *_, same in decided_pairs()] == [True] * 14

    assert "Pair model: adopted (14 errors before" in retrain()
    add_paper(invented(102), cites=[invented(20)])
    add_paper(invented(103), cites=[reprinted(invented(20)), invented(21)])
    assert (len(works_of(invented(20))), len(works_of(invented(21)))) == (1, 1)
    retrain(reset=True)
    assert adapted_pair_model() is None


@pytest.fixture
def cited_papers(library):
    records = [invented(number, **{"container-title": "Vorulemi Databi"}) for number in range(40)]
    texts = [f"{r['author'][0]['family']} A. {r['title']}. Vorulemi Databi. {year_of(r)}." for r in records]
    for record in records:
        add_paper(record, link=False)
    add_paper(invented(100), cites=[r | {"raw": text} for r, text in zip(records, texts, strict=True)], link=False)
    include_waiting()
    return texts


def test_the_parser_learns_the_librarys_journals(cited_papers):
    before = parse_references(cited_papers)
    assert "lexicon: adopted" in retrain()
    use_adapted_lexicon()
    after = parse_references(cited_papers)
    assert all(record["container-title"] == "Vorulemi Databi" for record in after)
    assert sum(record["confidence"] for record in after) > sum(record["confidence"] for record in before)


def test_a_lexicon_that_misleads_the_parser_is_not_adopted(cited_papers, settings):
    for mention in Mention.objects.describing():
        if mention.work_id % lexicon.ONE_IN:
            mention.record = {"publisher": "Vorulemi Databi", "publisher-place": "Vorulemi Databi"}
            mention.save()
    outcome = lexicon.refresh_lexicon()
    assert (outcome.errors_after > outcome.errors_before, outcome.adopted) == (True, False)
    assert not (settings.HOME / "models").exists()
