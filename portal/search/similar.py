"""Works whose titles, keywords and abstracts use the same words."""

from collections import Counter

from portal.catalogue.models import Work
from portal.catalogue.models.common import Visitor
from portal.index.interface import AllOf, AnyOf, IndexUnavailable, Term
from portal.search.analysis import STOP_WORDS, spelling, stem, words
from portal.search.entries import abstracts_of, keywords_of, titles_of
from portal.search.visibility import VisibleIndex

TERMS = 12
HEADLINE_WEIGHT = 3  # a word of the title or keywords counts as this many of the abstract


def similar_works(work: Work, user: Visitor, limit: int = 5) -> list[Work]:
    """The closest first. None while the index is down, so that the work's page still opens."""
    headline = _stems(" ".join([*titles_of(work.record), *keywords_of(work.record)]))
    weights = Counter(headline * HEADLINE_WEIGHT + _stems(" ".join(abstracts_of(work.record))))
    options = [AnyOf([Term("title", term, 2.0), Term("summary", term)]) for term, _ in weights.most_common(TERMS)]
    query = AllOf([AnyOf(options, at_least=max(2, len(options) // 4))], excluded=[Term("id", work.id)])
    try:
        index = VisibleIndex(user)
        return index.works(index.search(query, limit))
    except IndexUnavailable:
        return []


def _stems(text: str) -> list[str]:
    return [stem(word) for word in words(text) if len(word) > 2 and spelling(word) not in STOP_WORDS]
