"""Forms of a person's name: which of them can be one person's, and how many people share one."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from extraction.names import split_name
from extraction.record import Name
from extraction.scripts import letter_key, name_key, romanise, split_words, word_key, word_keys
from linking.rarity import FAMILY_NAMES, GIVEN_NAMES, UNKNOWN_NAME

AUTHORS = 1_000_000  # how many people a library's authors are drawn from
INITIAL = 0.08  # the share of people with a given initial
MOST_FORMS = 30  # of a set of kindred forms, with which a further one is compared

_GIVEN = re.compile(r"((?:[^\W\d_]|['’\u0300-\u036f])+)(\.?)")
_TWO_LETTER_INITIALS = frozenset(["yu", "ya", "ye", "zh", "kh", "sh", "ch", "ts", "iu", "ia", "ju", "ja"])
_PARTICLES = frozenset(word_keys("van von der den de del della di da dos du la le el al ter ten jr"))


class Given(NamedTuple):
    """One given name, patronymic or initial."""

    key: str
    start: str  # how it begins, in any romanisation
    letter: str  # its first letter, if Latin: "I.", "J." and "Y." begin alike only as "Iu.", "Ju." and "Yu."
    full: bool


class PersonName(NamedTuple):
    family: str
    given: tuple[Given, ...]
    organisation: bool = False


def person_name(name: Name) -> PersonName:
    return _person_name(name.get("family", ""), name.get("given", ""), name.get("literal", ""))


@lru_cache(maxsize=1 << 16)
def _person_name(family: str, given: str, literal: str) -> PersonName:
    if not family:
        name = split_name(literal)
        if "family" not in name:
            return PersonName(name_key(literal), (), True)
        family, given = name["family"], name.get("given", "")
    keys = word_keys(family)
    while len(keys) > 1 and keys[0] in _PARTICLES:
        del keys[0]
    parts = []
    for word, dot in _GIVEN.findall(given):
        if word.isupper() and len(word) <= 3 and not (family.isupper() and len(word) == 3):  # "KV"
            parts += [_given(letter, False) for letter in word]
        else:
            short = (
                len(word) == 1
                or bool(dot)
                or (bool(parts) and not parts[0].full and word.lower() in _TWO_LETTER_INITIALS)
            )
            parts.append(_given(word, not short))
    return PersonName("".join(keys), tuple(part for part in parts if part.start))


@lru_cache(maxsize=1 << 14)
def _given(word: str, full: bool) -> Given:
    plain = "".join(split_words(word))
    start = re.sub("^ie", "e", letter_key(plain))
    latin = word[0] < "\u0370" and not start.startswith(("iu", "ia", "e")) and start[:1] == "i"
    return Given(word_key(plain) if full else start, start, romanise(word[0]).lower() if latin else "", full)


@lru_cache(maxsize=1 << 16)
def compatible(a: PersonName, b: PersonName) -> bool:
    """Whether two forms with one family name can be one person's: "K. V." and "Konstantin"."""
    if a.given == b.given or _run_together(a) == _run_together(b) != "":  # "Xiao-Dong" and "Xiaodong"
        return True
    nicknames = len(a.family) > 5  # with a short family name, "Jian" and "Jianfeng" are two people
    return all(_alike(ours, theirs, nicknames) for ours, theirs in zip(a.given, b.given, strict=False))


@lru_cache(maxsize=1 << 14)
def _run_together(name: PersonName) -> str:
    return word_key("".join(part.start for part in name.given)) if all(part.full for part in name.given) else ""


def _alike(a: Given, b: Given, nicknames: bool) -> bool:
    if a.letter and b.letter and a.letter != b.letter:
        return False
    if not (a.full and b.full):
        return a.start.startswith(b.start) or b.start.startswith(a.start)
    short, long = sorted((a.key, b.key), key=len)
    if short == long or not nicknames:
        return short == long
    if long.startswith(short):  # "Chris", but not "Aleksandr" for "Aleksandra"
        return len(long) - len(short) > 1 and len(short) > 2
    return len(short) > 4 and short[-1] == long[-1] and Levenshtein.distance(short, long) == 1


def kindred(forms: Iterable[PersonName]) -> list[list[PersonName]]:
    """Split the forms of one block into sets, so that no form is compatible with one of another set."""
    sets: list[list[PersonName]] = []
    for form in sorted(set(forms), key=lambda form: (-namesakes(form), form)):  # the vaguest fit most
        fitting = [kin for kin in sets if any(compatible(form, other) for other in kin[:MOST_FORMS])]
        if not fitting:
            sets.append([form])
            continue
        fitting[0].append(form)
        for kin in fitting[1:]:
            fitting[0] += kin
            sets.remove(kin)
    return sets


def with_initial(name: PersonName) -> PersonName:
    """The vaguest form of a name."""
    return name._replace(given=tuple(Given(part.start[0], part.start[0], "", False) for part in name.given[:1]))


@lru_cache(maxsize=1 << 16)
def namesakes(name: PersonName) -> float:
    """About how many authors this form of a name fits."""
    if name.organisation:
        return 1.0
    share = UNKNOWN_NAME ** FAMILY_NAMES.get(name.family, 1)
    for part in name.given:
        share *= UNKNOWN_NAME ** GIVEN_NAMES.get(part.key, 0.75) if part.full else INITIAL
    return AUTHORS * share
