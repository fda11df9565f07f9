"""A title and an abstract as terms: stems of English and Russian words, without stop words."""

import string
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import Stemmer

from extraction.record import Record
from extraction.scripts import is_cyrillic, split_words

Terms = tuple[str, ...]

FEWEST_TERMS = 5  # a shorter abstract is a placeholder, such as "No abstract available"
LONGEST_TEXT = 10_000  # characters; the edit distances take quadratic time
STOP_WORDS = frozenset(split_words(Path(__file__).with_name("stop_words.txt").read_text("utf-8")))

_PLAIN = bytes.maketrans(
    (string.ascii_uppercase + string.punctuation).encode(),
    (string.ascii_lowercase + " " * len(string.punctuation)).encode(),
)


class Text(NamedTuple):
    title: Terms
    abstract: Terms

    @property
    def terms(self) -> Terms:
        return self.title + self.abstract

    @property
    def comparable(self) -> bool:
        return len(self.abstract) >= FEWEST_TERMS


def text_of(record: Record) -> Text:
    return Text(terms_of(record.get("title", "")), terms_of(record.get("abstract", "")))


def terms_of(text: str) -> Terms:
    # Splitting bytes is several times as fast as a regular expression. What it leaves joined, `_stems` splits.
    pieces = text[:LONGEST_TEXT].encode(errors="replace").translate(_PLAIN).split()
    return tuple(chain.from_iterable(map(_stems.__getitem__, pieces)))


class _Stems(dict[bytes, Terms]):
    """A cache whose hits cost half of what `lru_cache`'s do."""

    def __missing__(self, piece: bytes) -> Terms:
        if len(self) > 1 << 18:
            self.clear()
        stems = self[piece] = tuple(_stem(word) for word in split_words(piece.decode()) if word not in STOP_WORDS)
        return stems


_stems = _Stems()


def _stem(word: str) -> str:
    # A stemmer is not thread-safe, and costs little to make.
    return Stemmer.Stemmer("russian" if is_cyrillic(word) else "english", 0).stemWord(word) or word
