import pytest

from extraction.record import issued_in
from portal.catalogue.catching_up import catch_up
from portal.catalogue.inclusion import include_waiting
from portal.catalogue.models import Origin, Venue, VenueName
from portal.catalogue.relinking import relink
from portal.desk import operations
from tests.support.catalogue import add_paper, invented, work_of

pytestmark = pytest.mark.usefixtures("library")

GEOLOGY, GENETICS = "Journal of Applied Coastal Geology", "Journal of Advanced Clinical Genetics"


def article(number, venue, volume="12", **fields):
    return invented(number, volume=volume, issued=issued_in(2001), **{"container-title": venue}, **fields)


def add_record(record):
    add_paper(record, link=False).source.mentions.update(origin=Origin.RECORD)
    include_waiting()
    catch_up()


def venues():
    return {venue.name: count for venue in Venue.objects.all() if (count := venue.works.count())}


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("short", "full"), [("JACG", GEOLOGY), ("ЖПБГ", "Журнал прикладной и береговой геологии")])
def test_an_acronym_joins_the_journal_whose_volumes_it_shares(short, full, order):
    for record in [article(1, short), article(2, full), article(3, GENETICS, "40")][::order]:
        add_paper(record)
    assert venues() == {full: 2, GENETICS: 1}
    venue = work_of(article(1, short)).venue
    relink()
    assert venues() == {full: 2, GENETICS: 1}
    assert work_of(article(1, short)).venue == venue


def test_initials_alone_join_nothing():
    add_paper(invented(9, **{"container-title": "Dew"}), cites=[article(1, "JACG"), article(2, GEOLOGY, "40")])
    assert venues() == {"Dew": 1, "JACG": 1, GEOLOGY: 1}


def test_an_acronym_that_fits_two_journals_joins_neither():
    add_paper(article(1, GEOLOGY), cites=[article(2, GENETICS), article(3, "JACG")])
    assert venues() == {"JACG": 1, GEOLOGY: 1, GENETICS: 1}


def test_one_work_cited_under_both_names_joins_them_until_a_librarian_parts_them(librarian):
    add_paper(article(1, "JACG", "3"))
    for number, name in enumerate(["JACG", GEOLOGY, GEOLOGY], 2):
        add_paper(article(number, GENETICS, "40"), cites=[article(9, name)])
    assert venues() == {GEOLOGY: 2, GENETICS: 3}
    acronym = VenueName.objects.get(name="JACG")
    operations.split_venue(librarian.user, acronym.venue_id, [acronym.id])
    relink()
    assert venues() == {GEOLOGY: 1, "JACG": 1, GENETICS: 3}


def test_a_name_printed_with_its_acronym_joins_it():
    add_paper(article(1, "JACG"), cites=[article(2, f"{GEOLOGY} (JACG)", "40"), article(3, GEOLOGY, "41")])
    assert list(venues().values()) == [3]


def test_an_issn_joins_a_translated_name_but_not_a_translation_journal():
    add_record(article(1, "Береговая геология", ISSN="1234-5679"))
    add_record(article(2, "Shore Geology", ISSN="1234-5679"))
    add_record(article(3, "Coastal Geology", ISSN="2345-6787"))
    add_record(article(4, "Coastal Geology", ISSN="1234-5679"))
    assert venues() == {"Береговая геология": 2, "Coastal Geology": 2}
    relink()
    assert venues() == {"Береговая геология": 2, "Coastal Geology": 2}


def test_the_issn_of_a_book_series_joins_nothing():
    for number, name in enumerate(["Advances in Fog", "Tides and Spin"]):
        add_record(article(number, name, ISSN="1234-5679", type="chapter"))
    assert len(venues()) == 2
