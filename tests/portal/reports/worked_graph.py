"""A library small enough to count on paper. A star marks a self-citation.

work  year  venue  authors        collection  cites       cited by
A     2010  Alpha  Ash, Birch     Core                    B* C* D E
B     2011  Alpha  Ash            Core        A* X        C D
C     2012  Beta   Birch, Cedar   Core        A* B X      D E*
D     2012  Beta   Deal           Extra       A B C
E     2013  Alpha  Cedar          Extra       A C* X
X     2005         Elm            (not held)              B C E
"""

from types import SimpleNamespace

from extraction.record import issued_in
from portal.catalogue.models import Author, Collection, Venue
from tests.support.catalogue import add_paper, invented, work_of

PEOPLE = {
    "Ash": {"family": "Ashenvale", "given": "Ottoline"},
    "Birch": {"family": "Birchanger", "given": "Ludovic"},
    "Cedar": {"family": "Cedarquist", "given": "Philippa"},
    "Deal": {"family": "Dealtry", "given": "Rosalind"},
    "Elm": {"family": "Ильмовников", "given": "Тимофей"},
}
VENUES = {"Alpha": "Alpine Geomorphology Letters", "Beta": "Вестник почвоведения"}
SENTENCE = "The slopes were mapped as in the first survey."


def _paper(number, year, venue, people, **fields):
    authors = [PEOPLE[name] for name in people.split()]
    return invented(number, issued=issued_in(year), author=authors, **{"container-title": VENUES[venue]}, **fields)


RECORDS = {
    "A": _paper(1, 2010, "Alpha", "Ash Birch"),
    "B": _paper(2, 2011, "Alpha", "Ash"),
    "C": _paper(3, 2012, "Beta", "Birch Cedar"),
    "D": _paper(4, 2012, "Beta", "Deal"),
    "E": _paper(5, 2013, "Alpha", "Cedar"),
    "X": {
        "type": "book",
        "title": "=Мхи и лишайники <b>тундры</b>",
        "author": [PEOPLE["Elm"]],
        "issued": issued_in(2005),
    },
}
CITES = {"A": "", "B": "AX", "C": "ABX", "D": "ABC", "E": "ACX"}


def build():
    """Fill the library, and return the ids of all that is named above."""
    for name, cited in CITES.items():
        references = [RECORDS[other] for other in cited]
        if name == "D":
            references[0] = references[0] | {"contexts": [{"sentence": SENTENCE, "page": 2}]}
        add_paper(RECORDS[name], references, collection="Core" if name in "ABC" else "Extra", link=name == "E")
    ids = {name: work_of(record).id for name, record in RECORDS.items()}
    ids |= {name: Author.objects.get(name__endswith=person["family"]).id for name, person in PEOPLE.items()}
    ids |= {name: Venue.objects.get(name=full).id for name, full in VENUES.items()}
    return SimpleNamespace(**ids, **dict(Collection.objects.values_list("name", "id")))
