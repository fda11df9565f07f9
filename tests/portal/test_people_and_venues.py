import pytest

from portal.catalogue import authors
from portal.catalogue.models import Author, Citation, Venue
from tests.support.catalogue import add_paper, invented, work_of

pytestmark = pytest.mark.usefixtures("library")


def test_forms_of_a_name_are_one_person_whose_citations_are_self_citations():
    cited = invented(1, author=[{"family": "Vereskovtsev", "given": "K. V."}])
    add_paper(invented(2, author=[{"family": "Вересковцев", "given": "Константин Владимирович"}]), cites=[cited])
    add_paper(invented(3), cites=[cited])
    work = work_of(cited)
    author = Author.objects.get(authorships__work=work)
    assert (author.name, author.authorships.count()) == ("Константин Владимирович Вересковцев", 2)
    assert (work.citation_count, work.independent_count) == (2, 1)
    assert Citation.objects.get(self_citation=True).year == 1992


def test_a_journal_and_its_abbreviation_are_one_venue_under_the_full_name():
    for number, name in enumerate(["J. Coast. Geol.", "Journal of Coastal Geology", "Journal of Clinical Genetics"]):
        add_paper(invented(number, **{"container-title": name}))
    venues = {venue.name: venue.works.count() for venue in Venue.objects.all()}
    assert venues == {"Journal of Coastal Geology": 2, "Journal of Clinical Genetics": 1}


def test_a_new_name_finds_its_person_behind_many_others_of_its_block(monkeypatch):
    monkeypatch.setattr(authors, "RIVALS", 2)
    team = [{"family": "Wang", "given": "Jun"}, {"family": "Ansgard", "given": "Petra"}]
    add_paper(invented(0, author=team))
    for number, given in enumerate(["Jing", "Jie", "Jian"], 1):
        add_paper(invented(number, author=[{"family": "Wang", "given": given}]))
    add_paper(invented(9, author=team))
    assert Author.objects.get(name="Jun Wang").authorships.count() == 2


def test_people_stay_whole_when_their_block_outgrows_the_horizon(monkeypatch):
    monkeypatch.setattr(authors, "HORIZON", 2)
    for number in range(4):
        add_paper(invented(number, author=[{"family": "Vereskovtsev", "given": "K. V."}]))
    assert Author.objects.get().authorships.count() == 4
