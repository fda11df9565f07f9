"""The language of the search box. Whatever is not an operator is plain words, so no input is an error."""

import re
from dataclasses import dataclass
from itertools import islice
from typing import cast

from extraction.record import Record
from portal.search.analysis import identifier_keys, words

MAX_WORDS = 50

FIELDS = {
    "author": "author",
    "автор": "author",
    "title": "title",
    "название": "title",
    "venue": "venue",
    "journal": "venue",
    "журнал": "venue",
    "year": "year",
    "год": "year",
}
_TOKEN = re.compile(
    r"(?P<minus>(?<!\S)-)?"
    rf"(?:(?P<field>{'|'.join(FIELDS)}): ?)?"
    r"""(?:["«“„](?P<phrase>[^"«»“”„]*)["»”“]|(?(field)\((?P<group>[^()]*)\)|(?!))|(?P<bare>["«“„]?[^\s"«“„]*))""",
    re.IGNORECASE,
)
_YEARS = re.compile(r"([<>]=?)?(\d{4})?(\.\.+|[-–—…])?(\d{4})?")
_INITIALS = re.compile(r"(?:[^\W\d]\.-?)+[,;]?")
_SEPARATOR = re.compile(r"[.,;][\s\"”]|//")
_NUMBER_OR_INITIAL = re.compile(r"\d|\b[A-ZА-Я][.,]")

Years = tuple[int | None, int | None]


@dataclass(frozen=True)
class Part:
    """A word, a phrase or a span of years."""

    words: tuple[str, ...] = ()
    field: str | None = None
    years: Years | None = None
    excluded: bool = False
    alternative: bool = False  # OR joins it to the part before
    loose: bool = False  # a plain word, which may be corrected
    initial: bool = False


def parse(text: str) -> list[Part]:
    """The parts of a query, up to its first MAX_WORDS words."""
    parts: list[Part] = []
    room, alternative = MAX_WORDS, False
    for token in _TOKEN.finditer(text):
        if token[0] in ("OR", "ИЛИ") and parts and not text.isupper():
            alternative = True
        elif room > 0 and token[0]:
            for part in islice(_parts(token, alternative, room), room):
                parts.append(part)
                room -= len(part.words) or 1
            alternative = False
    return parts


def _parts(token: re.Match[str], alternative: bool, room: int) -> list[Part]:
    field, excluded = FIELDS.get((token["field"] or "").lower()), bool(token["minus"])
    value = token["phrase"] or token["group"] or token["bare"] or ""
    if field == "year":
        if years := parse_years(value):
            return [Part(years=years, excluded=excluded, alternative=alternative)]
        field, value = None, token[0]
    typed = tuple(words(value)[:room])
    if token["phrase"] or excluded:
        return [Part(typed, field, excluded=excluded, alternative=alternative)] if typed else []
    initial = bool(_INITIALS.fullmatch(value))
    return [
        Part((word,), field, alternative=alternative and not place, loose=True, initial=initial)
        for place, word in enumerate(typed)
    ]


def parse_years(text: str) -> Years | None:
    """Reads 2010, 2010..2015, 2010-2015, 2010.., ..2015, >2010 and <=2015."""
    match = _YEARS.fullmatch(text.strip(" ,;").replace(" ", ""))
    if not match or not (match[2] or match[4]):
        return None
    sign, first, dash, last = match[1], match[2] and int(match[2]), match[3], match[4] and int(match[4])
    low, high = first or None, last or None
    if sign and low:
        return {">": (low + 1, None), ">=": (low, None), "<": (None, low - 1), "<=": (None, low)}[sign]
    if low and high:
        return min(low, high), max(low, high)
    return (low, high if dash else low) if low or high else None


def identifiers_in(text: str) -> list[str]:
    """The index keys of a DOI, arXiv number, ISBN or PMID in the text."""
    if not re.search(r"\d{4}|\d-\d+-\d+-\d", text):
        return []
    from extraction.references.identifiers import find_identifiers  # its package loads NumPy

    if re.fullmatch(r"\d{4}\.\d{4,5}(v\d+)?", text):
        text = f"arXiv:{text}"
    elif bare := re.fullmatch(r"(?:isbn:? ?)?([\dx-]{10,17})", text, re.IGNORECASE):
        text = f"ISBN {bare[1]}"
    keys = identifier_keys(cast(Record, find_identifiers(text)))
    if whole := re.fullmatch(r"(?:\S*doi\.org/|doi: ?)?(10\.\d+/\S+)", text, re.IGNORECASE):
        keys += identifier_keys({"DOI": whole[1]})  # some DOIs end in what looks like punctuation
    return keys


def looks_like_citation(text: str) -> bool:
    operators = any(token["field"] for token in _TOKEN.finditer(text))
    return (
        len(words(text)) >= 4
        and len(_SEPARATOR.findall(text)) >= 2
        and bool(_NUMBER_OR_INITIAL.search(text))
        and not operators
    )
