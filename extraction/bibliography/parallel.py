"""Russian journals print a list twice: in Russian, and as "References" in Latin letters."""

import re
from collections.abc import Sequence

import numpy as np
from anyascii import anyascii
from rapidfuzz import fuzz, process

from extraction.bibliography.entries import DATED, Entry, ReferenceList

CYRILLIC = re.compile("[а-яА-Я]{3}")
FIRST_NAME = re.compile("[А-ЯЁ][а-яё]{2,}")
LATIN_OPENING = re.compile(r"(?<=[.\d] )[\[(]?([A-Z][A-Za-z'’]{2,})")
NUMBER = re.compile(r"\d{1,9}")
SAME_ENTRY = 0.45
SAME_PLACE_BONUS = 0.15


def _cyrillic_count(each: ReferenceList) -> int:
    return sum(len(CYRILLIC.findall(entry.text)) >= 5 for entry in each.entries)


def _likeness(first: Sequence[Entry], second: Sequence[Entry]) -> np.ndarray:
    """Translation changes an entry's title, but not its first names or its numbers."""
    names = [[anyascii(entry.text[:60]).lower()[:30] for entry in side] for side in (first, second)]
    numbers = [[sorted(set(map(int, NUMBER.findall(entry.text)))) for entry in side] for side in (first, second)]
    likeness = process.cdist(*names, scorer=fuzz.ratio) + process.cdist(*numbers, scorer=fuzz.ratio)
    return likeness / 200 + SAME_PLACE_BONUS * np.eye(len(first), len(second))


def _pair_up(original: ReferenceList, twin: ReferenceList) -> bool:
    likeness = _likeness(original.entries, twin.entries)
    alike = likeness >= SAME_ENTRY
    pairs: dict[int, int] = {}
    paired_rows = set()
    for row, column in np.argwhere(alike)[np.argsort(-likeness[alike])].tolist():
        if column not in pairs and row not in paired_rows:
            pairs[column] = row
            paired_rows.add(row)
    if len(pairs) < 0.7 * len(twin.entries):
        return False
    free_rows = sorted(set(range(len(original.entries))) - paired_rows)
    free_columns = sorted(set(range(len(twin.entries))) - set(pairs))
    if free_rows == free_columns:  # a law or a web page has no names to match, but keeps its place
        pairs.update(zip(free_columns, free_rows, strict=True))
    for column, row in pairs.items():
        original.entries[row].parallel = twin.entries[column]
    return True


def _may_be_twins(original: ReferenceList, twin: ReferenceList) -> bool:
    sizes = sorted(len(each.entries) for each in (original, twin))
    russian = _cyrillic_count(original) > 2 * _cyrillic_count(twin) or bool(
        CYRILLIC.search(original.heading) and twin.heading and not CYRILLIC.search(twin.heading)
    )
    return russian and sizes[0] >= 0.6 * sizes[1] and not any(entry.parallel for entry in original.entries)


def _split_off_translation(entry: Entry) -> None:
    """Some journals print the Latin form right after the Russian one, inside the entry."""
    if entry.parallel or not (name := FIRST_NAME.match(entry.text)):
        return
    romanised = anyascii(name[0]).lower()
    for word in LATIN_OPENING.finditer(entry.text):
        original, rest = entry.text[: word.start()], entry.text[word.start() :]
        is_whole = DATED.search(original) and DATED.search(rest) and len(CYRILLIC.findall(rest)) < 2
        if is_whole and fuzz.ratio(word[1].lower(), romanised) >= 70:
            translation = rest[1:].rstrip(".")[:-1] if rest[0] in "[(" and rest.rstrip(".")[-1] in "])" else rest
            entry.text, entry.parallel = original.strip(), Entry(translation, entry.lines)
            return


def merge_parallel(lists: Sequence[ReferenceList]) -> list[ReferenceList]:
    """The lists without their twins, whose entries become the `parallel` of the originals'."""
    merged: list[ReferenceList] = []
    for each in lists:
        if merged and _may_be_twins(merged[-1], each) and _pair_up(merged[-1], each):
            continue
        if merged and _may_be_twins(each, merged[-1]) and _pair_up(each, merged[-1]):
            merged.pop()
        merged.append(each)
    for entry in (entry for each in merged for entry in each.entries):
        _split_off_translation(entry)
    return merged
