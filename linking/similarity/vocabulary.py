"""Dropping the words that an author uses in paper after paper, which say little about any one of them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import Any

from extraction.record import Record
from linking.similarity.texts import Text

FEWEST_OTHERS = 3  # with the pair itself, the five publications that the paper asks of an author
FREQUENT = 0.5  # the share of an author's other abstracts that use the word


class Vocabularies:
    def __init__(self, texts: Mapping[int, Text], authors: Mapping[int, Collection[Any]]) -> None:
        """Both are by the number of the work."""
        self.texts, self.authors = texts, authors
        self._works = defaultdict(list)
        self._counts: dict[Hashable, Counter[str]] = {}
        for work, own in authors.items():
            for author in own if work in texts else ():
                self._works[author].append(work)

    def without_frequent(self, a: int, b: int) -> tuple[Text, Text]:
        """Two texts, less the frequent words of the authors whom they share. Titles stay whole, as in the paper."""
        shared = set(self.authors.get(a, ())) & set(self.authors.get(b, ()))
        dropped = {term for author in shared for term in self._frequent(author, a, b)}
        return _without(self.texts[a], dropped), _without(self.texts[b], dropped)

    def _frequent(self, author: Hashable, a: int, b: int) -> Iterable[str]:
        """The pair is not counted, or being a clone would make its words frequent."""
        works = self._works[author]
        if (others := len(works) - 2) < FEWEST_OTHERS:
            return []
        if author not in self._counts:
            self._counts[author] = Counter(term for work in works for term in set(self.texts[work].abstract))
        own = Counter([*set(self.texts[a].abstract), *set(self.texts[b].abstract)])
        return [term for term, count in own.items() if self._counts[author][term] - count >= FREQUENT * others]


def author_keys(record: Record) -> set[tuple[str, str]]:
    """Where no catalogue tells people apart, a family name and the first given name do."""
    from linking.person_names import person_name  # loads the tables of names

    people = map(person_name, record.get("author", []))
    return {(person.family, person.given[0].key if person.given else "") for person in people}


def _without(text: Text, dropped: set[str]) -> Text:
    return Text(text.title, tuple(term for term in text.abstract if term not in dropped))
