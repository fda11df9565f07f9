"""Authors and titles that complete what is being typed."""

from dataclasses import dataclass, field

from extraction.scripts import name_key, word_keys
from portal.catalogue.models import Work
from portal.catalogue.models.common import Visitor
from portal.index.interface import AllOf, AnyOf, Phrase, Prefix, Query, Term
from portal.search.analysis import spelling, stem
from portal.search.facets import FACETS, Choice
from portal.search.queries import WELL_CITED, essential
from portal.search.syntax import parse
from portal.search.visibility import VisibleIndex

SHORTEST = 3  # characters
AUTHORS, WORKS = 3, 6


@dataclass
class Suggestions:
    authors: list[Choice] = field(default_factory=list)
    works: list[Work] = field(default_factory=list)


def suggest(text: str, user: Visitor) -> Suggestions:
    """The last word may be unfinished. Raises IndexUnavailable."""
    parts = [part for part in parse(text) if part.words and not part.excluded]
    if sum(len(word) for part in parts for word in part.words) < SHORTEST:
        return Suggestions()
    *whole, last = [word for part in (*essential(parts[:-1]), parts[-1]) for word in part.words]
    index = VisibleIndex(user)
    authors = _authors(index, whole, last) if len(whole) < 3 else []
    required = [AnyOf([Term("title", stem(word)), Term("names", name_key(word))]) for word in whole]
    begun: list[Query] = [Term("title", stem(last)), Prefix("spelling", spelling(last)), Term("names", name_key(last))]
    in_a_row = [Phrase("title", [stem(word) for word in (*whole, last)], 2.0)] if whole else []
    query = AllOf([*required, AnyOf(begun)], preferred=[*in_a_row, *WELL_CITED])
    return Suggestions(authors, index.works(index.search(query, WORKS, order=None if whole else "citations")))


def _authors(index: VisibleIndex, whole: list[str], last: str) -> list[Choice]:
    keys = [name_key(word) for word in (*whole, last)]
    if not all(keys) or len("".join(keys)) < SHORTEST:
        return []

    def fits(author: Choice) -> bool:
        own = word_keys(author.label)
        return all(key in own for key in keys[:-1]) and any(word.startswith(keys[-1]) for word in own)

    query = AllOf(filters=[*(Term("names", key) for key in keys[:-1]), Prefix("names", keys[-1])])
    counts = index.search(query, 0, facets={"author": 4 * AUTHORS}).facets["author"]
    return list(filter(fits, FACETS["author"].choices(counts, (), index.user)))[:AUTHORS]
