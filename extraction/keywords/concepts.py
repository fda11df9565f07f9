"""The entries of a thesaurus or rubricator, and how they nest."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from extraction.scripts import CYRILLIC, fold

LONGEST_LABEL = 1000
LONGEST_KEY = 500
LONGEST_CODE = 100
DEEPEST = 30

_QUALIFIER = re.compile(r"(?<=\w) ?\([^()]*\)(?=[.\s]|$)")
_NEXT_HEADING = re.compile(r"(?<=\w{4})\. +(?=[A-ZА-ЯЁ])")


@dataclass
class Concept:
    key: str = ""  # what identifies it from one edition of the file to the next
    code: str = ""
    ru: str = ""
    en: str = ""
    synonyms: list[str] = field(default_factory=list)
    broader: str = ""  # a key
    definition: str = ""

    def natural_key(self) -> str:
        """The key of one that has no id."""
        return self.code or fold(self.ru or self.en)

    def add_label(self, label: str, language: str = "") -> None:
        """The first label in a language is the preferred one."""
        language = language or language_of(label)
        if not getattr(self, language):
            setattr(self, language, label)
        elif label and label not in (self.ru, self.en, *self.synonyms):
            self.synonyms.append(label)


def language_of(label: str) -> str:
    return "ru" if CYRILLIC.search(label) else "en"


def terms_of(label: str) -> list[str]:
    """What a text would say: the heading "Optics. Lasers (devices)" has the terms "Optics" and "Lasers"."""
    return [term for part in _NEXT_HEADING.split(_QUALIFIER.sub("", label)) if (term := part.strip(" ."))]


def merged(concepts: Iterable[Concept]) -> list[Concept]:
    """One concept for each key."""
    by_key: dict[str, Concept] = {}
    for concept in concepts:
        concept.key = concept.key or concept.natural_key()
        if (first := by_key.setdefault(concept.key, concept)) is not concept:
            known = {fold(label) for label in (first.ru, first.en, *first.synonyms)}
            for label in (concept.ru, concept.en, *concept.synonyms):
                if label and fold(label) not in known:
                    first.add_label(label)
            first.broader = first.broader or concept.broader
            first.definition = first.definition or concept.definition
    return list(by_key.values())


def nest_by_codes(concepts: Sequence[Concept]) -> None:
    """Put each concept under the one whose code is the longest beginning of its own."""
    keys = {concept.code: concept.key for concept in concepts if concept.code}
    if all(code.isdecimal() for code in keys) and len({len(code) for code in keys}) > 1:
        numbers = sorted(map(int, keys))
        if numbers[-1] - numbers[0] < 1.5 * len(numbers):  # a running number: 10 is not under 1
            return
    dotted = [code for code in keys if "." in code]
    # In UDC every digit is a level, so 004.41 is under 004.4. Elsewhere only dots are: 1.10 is not under 1.1.
    by_digit = 2 * sum(code.index(".") == 3 for code in dotted) >= len(dotted)
    for concept in concepts:
        code = concept.code
        beginnings = (code[:end] for end in range(len(code) - 1, 0, -1) if by_digit or not code[end].isalnum())
        concept.broader = concept.broader or next((keys[start] for start in beginnings if start in keys), "")


def cut_loops(broader: dict[str, str]) -> list[str]:
    """Move to the top each key that is its own ancestor or lies too deep, and return those keys."""
    depths, cut = {"": 0}, []
    for key in broader:
        path: dict[str, None] = {}
        while key not in depths and key not in path:
            path[key] = None
            key = broader[key]
        for step in reversed(path):
            if depths.get(broader[step], DEEPEST) >= DEEPEST:
                broader[step] = ""
                cut.append(step)
            depths[step] = depths[broader[step]] + 1
    return cut
