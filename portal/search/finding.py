from extraction.scripts import name_key
from portal.catalogue.models import Access, Standing, Work
from portal.catalogue.models.common import Visitor
from portal.index.interface import AllOf, AnyOf, Phrase, Query, Range, Term
from portal.search.analysis import stem, words
from portal.search.entries import TEXT_FIELDS, search_index

MAX_WORDS = 40
BOOSTS = {"title": 4.0, "venue": 1.0, "summary": 1.0}


def find_works(text: str, user: Visitor, offset: int, limit: int) -> tuple[int, list[Work]]:
    """How many works have every word of the text, and a page of them, best first."""
    typed = words(text)[:MAX_WORDS]
    if not typed or not Work.objects.exists():
        return 0, []
    boosts = BOOSTS | {field: 0.2 for access, field in TEXT_FIELDS.items() if access >= Access.lowest_open_to(user)}
    query = AllOf(
        required=[_anywhere(word, boosts) for word in typed],
        filters=[Range("standing", low=int(Standing.lowest_seen_by(user)))],
        preferred=[Phrase("title", [stem(word) for word in typed], 4.0)],
    )
    hits = search_index.current().search(query, limit, offset)
    works = Work.objects.visible_to(user).in_bulk(hits.ids)
    return hits.total, [works[id] for id in hits.ids if id in works]


def _anywhere(word: str, boosts: dict[str, float]) -> Query:
    options: list[Query] = [Term(field, stem(word), boost) for field, boost in boosts.items()]
    options.append(Term("authors", name_key(word), 3.0))
    if len(word) == 4 and word.isdecimal():
        options.append(Term("year", int(word)))
    return AnyOf(options)
