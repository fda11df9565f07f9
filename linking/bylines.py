"""The authors of a record, as two records are compared by them."""

from functools import lru_cache
from typing import NamedTuple

from extraction.names import split_name
from extraction.record import Name
from extraction.scripts import letter_key, split_words, word_key, word_keys
from linking.venues import venue_words

_PARTICLES = frozenset(word_keys("van von der den de del della di da dos du la le el al ter ten jr et and others др"))


class Author(NamedTuple):
    family: str  # the key of the family name's last word
    initial: str
    words: tuple[str, ...]  # the keys of all full words, since sources mix up given and family names
    corporate: bool = False


@lru_cache(maxsize=1 << 16)
def _author(family: str, given: str, literal: str) -> Author | None:
    if literal and not family:
        name = split_name(literal)
        if "family" not in name:
            return _organisation(literal)
        family, given = name["family"], name.get("given", "")
    families = [key for key in word_keys(family) if key not in _PARTICLES] or word_keys(family)
    if not families or families[-1] == "al":
        return None
    givens = split_words(given)
    initial = letter_key(givens[0])[:1].replace("e", "i") if givens else ""  # "Yevgeny" is "Evgeny"
    return Author(families[-1], initial, (*families, *[word_key(word) for word in givens if len(word) > 2]))


def _organisation(name: str) -> Author | None:
    """Known by its acronym, as it is often cited."""
    words = venue_words(name.partition("(")[0])
    if not words:
        return None
    acronym = word_key("".join(word[0] for word in words) if len(words) > 1 else words[0])
    return Author(acronym, "", (acronym, acronym[:3], *[key for key in word_keys(name) if len(key) > 2]), True)


def authors_of(names: list[Name]) -> list[Author]:
    found = [_author(name.get("family", ""), name.get("given", ""), name.get("literal", "")) for name in names]
    return [author for author in found if author]


def name_keys(names: list[Name]) -> list[str]:
    """The keys of the family names, and of any other words in names that are not split. Far quicker than splitting."""
    text = " ".join([name.get("family") or name.get("literal", "") for name in names])
    return [key for key in word_keys(text) if len(key) > 1 and key not in _PARTICLES]
