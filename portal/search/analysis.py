"""Text to index terms. It is done here, not in the engines, so that both of them match alike."""

import re
from functools import lru_cache
from hashlib import blake2b

import Stemmer

from extraction.record import Name, Record
from extraction.scripts import CYRILLIC, fold, word_keys

# An apostrophe, a stress mark or a soft hyphen does not end a word.
WORD = re.compile(r"[^\W_]+(?:['’\u0300-\u036f\u00ad]+[^\W_]+)*[\u0300-\u036f]*")
LONGEST_WORD = 60
_NOT_SPELT = re.compile(r"^[ld]['’]|['’]s$|[\W_]")
_EXCLUSION = re.compile(r"\s-\w")

ENGLISH_STOP_WORDS = frozenset(WORD.findall("a an and are as at by for from in is its of on or the to via with"))
STOP_WORDS = ENGLISH_STOP_WORDS.union(WORD.findall("в во для и из или к как на о об от по при с со у"))
IDENTIFIERS = ("DOI", "arxiv", "ISBN", "PMID")


def words(text: str) -> list[str]:
    return [word for word in WORD.findall(text) if spelling(word)]


@lru_cache(maxsize=1 << 17)
def spelling(word: str) -> str:
    """A word without its letter case, accents and apostrophes; ё counts as е."""
    return _NOT_SPELT.sub("", fold(word))[:LONGEST_WORD]


@lru_cache(maxsize=1 << 18)
def stem(word: str) -> str:
    """What the forms of an English or Russian word have in common."""
    plain = spelling(word)
    # A stemmer is not thread-safe, and costs little to make.
    return Stemmer.Stemmer("russian" if CYRILLIC.search(plain) else "english", 0).stemWord(plain) or plain


def word_terms(text: str) -> str:
    return " ".join(map(stem, WORD.findall(text)))


def spelling_terms(text: str) -> str:
    return " ".join(map(spelling, WORD.findall(text)))


def name_terms(name: Name) -> str:
    """A name's words, in keys that all romanisations share; then terms that tie the given name to the family name."""
    family, given = word_keys(name.get("family") or name.get("literal", "")), word_keys(name.get("given", ""))
    if not (family and given):
        return " ".join(given + family)
    return " ".join([*given, *family, with_initial(family[-1], given[0]), with_given_name(family[-1], given[0])])


def with_initial(family: str, given: str) -> str:
    return f"{family}.{given[0]}"


def with_given_name(family: str, given: str) -> str:
    return f"{family}_{given[0] if is_initial(given) else given}"


def is_initial(key: str) -> bool:
    return len(key) == 1 or key in ("iu", "ia")


def title_key(text: str) -> str:
    """One term for a whole title. The query "cats -dogs" does not get the key of the title "Cats, dogs"."""
    spelt = spelling_terms(text) + ("-" if _EXCLUSION.search(text) else "")
    return blake2b(spelt.encode(), digest_size=6).hexdigest()


def identifier_keys(record: Record) -> list[str]:
    values = {name: "".join(str(record.get(name, "")).lower().split()) for name in IDENTIFIERS}
    values["ISBN"] = _isbn_core(values["ISBN"])
    values["arxiv"] = re.sub(r"v\d+$", "", values["arxiv"])
    return [f"{name}:{value[:200]}" for name, value in values.items() if value]


def _isbn_core(isbn: str) -> str:
    """The nine digits that the 10- and 13-digit forms share."""
    digits = isbn.replace("-", "")
    return digits.removeprefix("978")[:-1] if len(digits) == 13 else digits[:-1]
