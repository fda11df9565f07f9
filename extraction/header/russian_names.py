"""Finds Russian names in running text by their initials, patronymics and given names."""

import re

from extraction.header.words import MARKS, has, name_case, word_list
from extraction.record import Name

_TO_CYRILLIC = str.maketrans("ABCEHKMOPTXaceopxy", "АВСЕНКМОРТХасеорху")
_UPPER, _LOWER = "А-ЯЁІЇЄЎ", "а-яёіїєўґ'’"
_WORD = rf"[{_UPPER}](?:[{_LOWER}]+|[{_UPPER}]+)(?:-[{_UPPER}{_LOWER}]{{2,}})?"
_INITIALS = rf"[{_UPPER}]ж?\s?\.(?:\s?-?[{_UPPER}](?:\s?\.|(?![\w])))?"
_PATRONYMIC = rf"[{_UPPER}]\w+(?i:вич|ьич|мич|вна|чна)"
_START = r"(?<![^\W\d])"
_RUSSIAN_NAME = re.compile(
    _START
    + "(?:"
    + "|".join(
        [
            rf"(?P<family1>{_WORD})\s(?P<given1>{_WORD}\s{_PATRONYMIC})\b(?!\s{_PATRONYMIC})",
            rf"(?P<given2>{_WORD}\s(?:{_PATRONYMIC}|[{_UPPER}]\.))\s(?P<family2>{_WORD})(?!\s[{_UPPER}]\.)",
            rf"(?P<given3>{_INITIALS})\s?(?P<family3>{_WORD})",
            rf"(?P<family4>{_WORD}),?\s?(?P<given4>{_INITIALS})",
        ]
    )
    + ")"
)
_TWO_WORDS = re.compile(rf"(?:^|(?<=[,;:]\s)|(?<=\sи\s))({_WORD})\s({_WORD})(?=\s?(?:[,;]|и\s|$))")
_NAMED_AFTER = re.compile(rf"(?i:\b(?:им\.|имени|ул\.|памяти)\s?(?:[а-я.]+\s){{0,3}}?)(?:{_INITIALS}\s?)?{_WORD}")
_GENITIVE = re.compile(rf"({_WORD}) ({_WORD}) ({_WORD}(?i:вича|ьича|вны|чны))\b")
# Genitive endings and the nominative ones that they may stand for.
_MEN = {
    "кого": ["кий"],
    "ого": ["ой"],
    "я": ["й", "ь"],
    "авла": ["авел"],
    "ьва": ["ев"],
    "а": [""],
    "ы": ["а"],
    "и": ["я"],
}
_WOMEN = {"кой": ["кая"], "ой": ["а"], "ы": ["а"], "и": ["я", "а", "ь"]}


def _nominative(word: str, endings: dict[str, list[str]]) -> str:
    word = name_case(word)
    ending = next((ending for ending in endings if word.endswith(ending)), None)
    forms = [word.removesuffix(ending) + other for other in endings[ending]] if ending else [word]
    return next((form for form in forms if form.lower() in word_list("given-names")), forms[0])


def _in_nominative(match: re.Match[str]) -> str:
    """ "Работа студента Иванова Петра Ильича" is by Иванов Петр Ильич."""
    endings = _MEN if match[3].lower().endswith("а") else _WOMEN
    return " ".join(_nominative(word, endings) for word in match.groups())


def russian_names(text: str) -> list[Name]:
    text = " ".join(MARKS.sub(" ", _NAMED_AFTER.sub(" ; ", text.translate(_TO_CYRILLIC))).split())
    text = _GENITIVE.sub(_in_nominative, text)
    found: dict[int, tuple[str, str]] = {}
    position = 0
    while match := _RUSSIAN_NAME.search(text, position):
        parts = {name[:-1]: value for name, value in match.groupdict().items() if value}
        # "Россия, А. Б. Иванов": the initials belong to the word after them.
        misread = (
            match["family4"] and "," in match[0] and re.match(rf"\s?{_WORD}(?!,?\s?{_INITIALS})", text[match.end() :])
        )
        if misread or has(parts["family"], "organisation") or has(parts["family"], "role"):
            position = match.start() + 2
        else:
            found[match.start()] = parts["family"], parts["given"]
            position = match.end()
    # Without a patronymic or initials, only a known given name shows that two words are a name.
    for match in _TWO_WORDS.finditer(text):
        first, second = match.groups()
        if found and has(second, "patronymic"):
            continue
        if has(first, "given") and not (has(second, "given") and has(first, "surname")):
            found.setdefault(match.start(), (second, first))
        elif has(second, "given"):
            found.setdefault(match.start(), (first, second))
    return [
        {"family": name_case(family), "given": " ".join(map(name_case, re.sub(r"\s?\.(?!-)", ". ", given).split()))}
        for _, (family, given) in sorted(found.items())
    ]


def without_leading_names(text: str) -> str:
    """A Russian description without its heading, "Иванов, И. И., Петров П. П."."""
    return re.sub(rf"^(?:{_WORD},? (?:{_INITIALS}|{_WORD} {_PATRONYMIC}\b)[ ,.]*)+(?:и др\. ?)?", "", text)
