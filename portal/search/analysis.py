"""Text to index terms. It is done here, not in the engines, so that both of them match alike."""

import re
import unicodedata
from functools import lru_cache

import Stemmer

from extraction.scripts import name_key

WORD = re.compile(r"[^\W_]{1,60}")
ACCENTS = re.compile(r"[\u0300-\u0305\u0307-\u036f]")  # all but the breve of й
CYRILLIC = re.compile(r"[а-я]")


def words(text: str) -> list[str]:
    return WORD.findall(unicodedata.normalize("NFKC", text).lower())


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    """What the forms of an English or Russian word have in common; ё counts as е."""
    plain = unicodedata.normalize("NFC", ACCENTS.sub("", unicodedata.normalize("NFD", word)))
    # A stemmer is not thread-safe, and costs little to make.
    return Stemmer.Stemmer("russian" if CYRILLIC.search(plain) else "english", 0).stemWord(plain)


def word_terms(text: str) -> str:
    return " ".join(map(stem, words(text)))


def name_terms(text: str) -> str:
    return " ".join(filter(None, map(name_key, words(text))))
