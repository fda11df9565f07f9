"""Words, and the base forms that they may be inflections of."""

import re
from functools import cache, lru_cache
from typing import Any

import Stemmer

from extraction.scripts import CYRILLIC, fold

# A word, or a mark that no term runs across unless it has one too. Hyphens and quotes only separate words.
TOKEN = re.compile(r"[^\W_]+(?:['’\u0300-\u036f\u00ad]+[^\W_]+)*[\u0300-\u036f]*(?:\+\+|#)?|[.,;:!?()\[\]•…]")
LONGEST_WORD = 60
BREAK = "."

_UNSPELT = re.compile("['’]s$|['’\u00ad]")
_FUNCTION_WORD = {"PREP", "CONJ", "PRCL", "NPRO", "Apro"}
_PLURAL_ENDINGS = [
    (re.compile(plural), singular)
    for plural, singular in [
        (r"(?<=.[^s])s$", ""),
        (r"(?:(?<=..[sxzo])|(?<=.[cs]h))es$", ""),
        (r"(?<=..)ies$", "y"),
        (r"(?<=ea|oa|.l|ar)ves$", "f"),
        (r"(?<=.i)ves$", "fe"),
        (r"(?<=.[sx])es$", "is"),
        (r"(?<=...)ices$", "ix"),
        (r"(?<=...)ices$", "ex"),
        (r"(?<=....)i$|(?<=[lf]oc)i$", "us"),
        (r"(?<=...)ae$", "a"),
        (r"(?<=...)a$", "um"),
        (r"(?<=..ma)ta$", ""),
        (r"men$", "man"),
    ]
]
_IRREGULAR = {
    "automata": "automaton",
    "children": "child",
    "corpora": "corpus",
    "criteria": "criterion",
    "feet": "foot",
    "ganglia": "ganglion",
    "geese": "goose",
    "genera": "genus",
    "lice": "louse",
    "mice": "mouse",
    "mitochondria": "mitochondrion",
    "oxen": "ox",
    "phenomena": "phenomenon",
    "polyhedra": "polyhedron",
    "taxa": "taxon",
    "teeth": "tooth",
    "tetrahedra": "tetrahedron",
}
_NO_PLURALS = {"news", "its", "has", "was", "does", "this"}
# In a term, other words in -ics name a science: "economics" is not found in "economic".
_COUNTABLE_ICS = re.compile(r"(?:biot|plast|ceram|^top|^metr|characterist|heurist|fabr|clin|epidem|pandem|publ)ics$")


@cache
def morphology() -> Any:
    from pymorphy3 import MorphAnalyzer  # English alone never loads the Russian dictionary

    return MorphAnalyzer()


def spelling(token: str) -> str:
    return _UNSPELT.sub("", fold(token[:LONGEST_WORD])) if token[0].isalnum() else BREAK


def spellings(phrase: str) -> list[str]:
    """The words of a phrase, with one BREAK for the punctuation between any two."""
    words: list[str] = []
    for word in map(spelling, TOKEN.findall(phrase)):
        if word != BREAK or (words and words[-1] != BREAK):
            words.append(word)
    return words[:-1] if words and words[-1] == BREAK else words


@lru_cache(maxsize=1 << 17)
def base_forms(word: str) -> tuple[str, ...]:
    """Every reading of a spelt word, likeliest first. Two words are forms of one if they share a reading."""
    if len(word) < 3:
        return (word,)
    return tuple(dict.fromkeys(_russian(word) if CYRILLIC.search(word) else _english(word)))


def same_words(one: str, other: str) -> bool:
    """Whether two phrases differ in inflection at most."""
    ones, others = spellings(one), spellings(other)
    pairs = zip(ones, others, strict=True)
    return len(ones) == len(others) and all(a == b or set(base_forms(a)) & set(base_forms(b)) for a, b in pairs)


def term_forms(word: str, alone: bool) -> tuple[str, ...]:
    """The readings of a word in a term. One that is a term alone is in its base form, if it can be."""
    forms = base_forms(word)
    if word.endswith("ics") and not _COUNTABLE_ICS.search(word):
        return (word,)
    return (word,) if alone and word in forms and CYRILLIC.search(word) else forms


def _english(word: str) -> list[str]:
    if word in _IRREGULAR or word in _NO_PLURALS:
        return [word, _IRREGULAR.get(word, word)]
    return [word, *(plural.sub(singular, word) for plural, singular in _PLURAL_ENDINGS if word[-1] in "saein")]


def _russian(word: str) -> list[str]:
    readings = morphology().parse(word)
    if readings[0].tag.grammemes & _FUNCTION_WORD:  # "при" is never the noun "пря"
        readings = [reading for reading in readings if reading.tag.grammemes & _FUNCTION_WORD or reading.score > 0.05]
    forms = [_lemma(reading) for reading in readings]
    if not morphology().word_is_known(word):  # guesses differ from one case to the next
        forms.append(Stemmer.Stemmer("russian", 0).stemWord(word) + "-")
    return forms


def _lemma(reading: Any) -> str:
    """A participle is kept apart from its verb: "распределённая система" is not "распределить систему"."""
    lemma, tag = reading.normal_form.replace("ё", "е"), reading.tag
    return f"{lemma}-{tag.voice}-{tag.tense}" if "PRTF" in tag.grammemes else lemma
