"""All near-duplicate pairs of a list of records."""

from collections.abc import Iterator, Sequence

from extraction.record import Record
from linking.similarity.candidates import candidate_pairs
from linking.similarity.methods import Method
from linking.similarity.texts import text_of
from linking.similarity.vocabulary import Vocabularies, author_keys


def near_duplicates(
    records: Sequence[Record], method: Method, drop_author_words: bool = False
) -> Iterator[tuple[int, int, float]]:
    """The places of the two records, and their score. A record with no real abstract is in no pair."""
    texts = {place: text for place, text in enumerate(map(text_of, records)) if text.comparable}
    places = list(texts)
    authors = {place: author_keys(records[place]) for place in places} if drop_author_words else {}
    vocabularies = Vocabularies(texts, authors)
    for first, second in candidate_pairs(list(texts.values())):
        a, b = places[first], places[second]
        if (score := method.measure(*vocabularies.without_frequent(a, b))) >= method.threshold:
            yield a, b, score
