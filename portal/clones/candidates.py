"""Works that may be like a text, from the search index. Hidden works are among them."""

from collections.abc import Sequence

from portal.index.interface import AnyOf, Phrase
from portal.search.analysis import word_terms
from portal.search.entries import TEXT_FIELDS, search_index

NEAREST = 8
PHRASES, PHRASE_WORDS = 80, 7


def by_abstract(abstracts: Sequence[str]) -> list[set[int]]:
    """Each half is looked up by its own rarest words, so that a new or garbled ending does not hide the rest."""
    halves = []
    for terms in (word_terms(abstract).split() for abstract in abstracts):
        halves += [terms[: len(terms) // 2], terms[len(terms) // 2 :]]
    found = search_index.current().similar("summary", halves, NEAREST)
    return [{*opening, *ending} for opening, ending in zip(found[::2], found[1::2], strict=True)]


def by_full_text(pages: Sequence[str]) -> set[int]:
    """The works that hold most of some phrases taken evenly from the text."""
    terms = word_terms(" ".join(pages)).split()
    starts = range(0, len(terms) - PHRASE_WORDS + 1, max(len(terms) // PHRASES, PHRASE_WORDS))
    phrases = [Phrase(field, terms[at : at + PHRASE_WORDS]) for at in starts for field in TEXT_FIELDS.values()]
    return set(search_index.current().search(AnyOf(phrases), NEAREST).ids) if phrases else set()
