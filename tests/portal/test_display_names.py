import pytest

from portal.catalogue.catching_up import catch_up
from portal.catalogue.models import Author, Collection, Standing, Venue
from portal.catalogue.relinking import relink
from portal.desk import operations
from tests.support.catalogue import add_paper, invented, work_of

pytestmark = pytest.mark.usefixtures("library")

SHORT = ("K. Vereskovtsev", "J. Coast. Geol.")
FULL = ("Konstantin Vereskovtsev", "Journal of Coastal Geology")


def signed(number, names):
    given, family = names[0].split()
    return invented(number, author=[{"family": family, "given": given}], **{"container-title": names[1]})


def owners(record):
    work = work_of(record)
    return Author.objects.get(authorships__work=work), work.venue


def shown(record):
    return tuple(owner.name for owner in owners(record))


@pytest.fixture
def set_standing(librarian):
    collection = Collection.objects.create(name="Private")

    def set_to(standing):
        operations.edit_collection(librarian.user, collection.id, {"standing": standing})
        catch_up()

    return set_to


@pytest.mark.parametrize("hidden_first", [True, False])
def test_a_hidden_work_lends_no_spelling_until_it_is_shown(set_standing, hidden_first):
    set_standing(Standing.HIDDEN)
    papers = [(signed(1, SHORT), "Papers"), (signed(2, FULL), "Private")]
    for record, collection in papers[:: -1 if hidden_first else 1]:
        add_paper(record, collection=collection)
    assert owners(signed(1, SHORT)) == owners(signed(2, FULL))
    assert shown(signed(1, SHORT)) == SHORT
    set_standing(Standing.PUBLIC)
    assert shown(signed(1, SHORT)) == FULL


@pytest.mark.parametrize("number", [1, 2], ids=["its own file", "another work"])
def test_hiding_takes_a_spelling_back(set_standing, number):
    add_paper(invented(9), cites=[signed(1, SHORT)])
    add_paper(signed(number, FULL), collection="Private")
    assert shown(signed(1, SHORT)) == FULL
    set_standing(Standing.HIDDEN)
    assert shown(signed(1, SHORT)) == SHORT


def test_a_merge_does_not_publish_a_hidden_name(librarian, set_standing):
    set_standing(Standing.HIDDEN)
    hidden, public = signed(1, ("Secret Pseudonym", "Internal Bulletin")), signed(2, SHORT)
    add_paper(hidden, collection="Private")
    add_paper(public)
    for merge, survivor, other in zip(
        (operations.merge_authors, operations.merge_venues), owners(hidden), owners(public), strict=True
    ):
        merge(librarian.user, survivor.id, [other.id])
    assert shown(public) == SHORT


def test_a_name_that_a_librarian_typed_stays(librarian, set_standing):
    add_paper(signed(1, SHORT))
    author, venue = owners(signed(1, SHORT))
    operations.rename_author(librarian.user, author.id, FULL[0])
    operations.rename_venue(librarian.user, venue.id, FULL[1])
    add_paper(signed(2, FULL), collection="Private")
    set_standing(Standing.HIDDEN)
    relink()
    assert shown(signed(1, SHORT)) == FULL


def test_relinking_mends_names_that_were_stored_wrong():
    add_paper(signed(1, SHORT))
    Author.objects.update(name=FULL[0])
    Venue.objects.update(name=FULL[1])
    relink()
    assert shown(signed(1, SHORT)) == SHORT
