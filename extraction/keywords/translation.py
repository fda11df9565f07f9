"""Translating a keyword: by the thesaurus, then by a dictionary, and failing both, word by word."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal

from extraction.keywords.concepts import language_of
from extraction.keywords.forms import base_forms, morphology, spelling

Lookup = Callable[[str], Sequence[str]]  # a phrase -> its translations, best first
Origin = Literal["thesaurus", "dictionary", "words", "none"]

ARTICLES = {"a", "an", "the"}
MOST_WORDS = 12

_WORD = re.compile(r"[^\W_]+(?:[-'’][^\W_]+)*")


@dataclass
class Proposal:
    phrase: str
    origin: Origin = "none"
    translation: str = ""
    alternatives: Sequence[str] = ()
    words: list[tuple[str, Sequence[str]]] = field(default_factory=list)  # each word's translations, if it came to that


def propose(phrase: str, thesaurus: Lookup, dictionary: Lookup) -> Proposal:
    def in_dictionary(text: str) -> Sequence[str]:
        wanted = (sense for form in _headwords(text) for sense in [dictionary(form)] if sense)
        return [sense for sense in next(wanted, ()) if language_of(sense) != language_of(text)]

    if found := thesaurus(phrase):
        return Proposal(phrase, "thesaurus", found[0], found[1:])
    if found := in_dictionary(phrase):
        return Proposal(phrase, "dictionary", found[0], found[1:])
    words = [word for word in _WORD.findall(phrase) if word.lower() not in ARTICLES or word == "A"]
    if not 1 < len(words) <= MOST_WORDS:
        return Proposal(phrase)
    senses = [(word, thesaurus(word) or in_dictionary(word)) for word in words]
    if not any(found for _, found in senses):
        return Proposal(phrase)
    chosen = [_cased_like(found[0], word) if found else word for word, found in senses]
    return Proposal(phrase, "words", " ".join(_agreeing(chosen) if language_of(phrase) == "en" else chosen), (), senses)


def _headwords(text: str) -> list[str]:
    """The text, and then the base forms under which a dictionary would list it."""
    if not _WORD.fullmatch(text):
        return [text]
    if language_of(text) == "ru":  # with its ё, which a spelling lacks
        return list(dict.fromkeys([text.lower(), *morphology().normal_forms(text)]))
    return list(dict.fromkeys([text.lower(), *base_forms(spelling(text))]))


def _cased_like(translation: str, word: str) -> str:
    return translation.lower() if word.islower() and translation.istitle() else translation


def _agreeing(words: Sequence[str]) -> list[str]:
    """Adjectives take the gender and number of the noun after them: "чёрный море" becomes "чёрное море"."""
    agreed, grammemes = [], None
    for word in reversed(words):
        readings = morphology().parse(word)
        adjective = next((reading for reading in readings if {"ADJF", "nomn"} in reading.tag), None)
        noun = next((reading.tag for reading in readings if {"NOUN", "nomn"} in reading.tag), None)
        if adjective and grammemes and (form := adjective.inflect(grammemes)):
            word = form.word.capitalize() if word.istitle() else form.word
        else:
            grammemes = noun and ({"plur"} if noun.number == "plur" else {"sing", noun.gender or "masc"})
        agreed.append(word)
    return agreed[::-1]
