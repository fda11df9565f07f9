"""What can be told from one word or one gap alone, as small rows of integers. Each distinct one is examined once."""

import re
import struct
from functools import lru_cache
from zlib import crc32

from extraction.references.cues import CLASS_OF

QUOTES_AND_DASHES = str.maketrans("“”„«»‘’`‚–—−‒―", '"""""\'\'\'\'–––––')
ROMAN = re.compile(r"[IVX]{2,6}|[LC][IVXL]{2,}")
SENTENCE_END = re.compile(r"[.?!\"]|//| / | – ")
PHRASE_END = re.compile(r"[.,;:?!\"()\[\]/]| [–-] |' | '")
QUOTE = re.compile(r"\"| '|'[.,]|[.,?]'")  # a single one only where it cannot be an apostrophe
WORD_ROW = struct.Struct("7I")
GAP_ROW = struct.Struct("8I")


class Kind:
    """Plain integers: an enum's members are slow, here and in NumPy."""

    INITIAL = 1
    CAPITALS_SHORT = 2
    CAPITALS = 3
    TITLE_SHORT = 4
    TITLE = 5
    LOWER_SHORT = 6
    LOWER = 7
    LETTER = 8
    YEAR = 9
    NUMBER = 10
    LINK = 11
    OTHER = 12


def word_key(word: str) -> int:
    return crc32(word.lower().replace("ё", "е").encode())


def kind_of(word: str) -> int:
    if word.isdecimal():
        return Kind.YEAR if len(word) == 4 and "1600" < word < "2040" else Kind.NUMBER
    if "." in word or "/" in word:
        return Kind.LINK
    if word.isupper():
        return Kind.INITIAL if len(word) == 1 else Kind.CAPITALS_SHORT if len(word) <= 3 else Kind.CAPITALS
    if word[0].isupper():
        return Kind.TITLE_SHORT if len(word) <= 4 else Kind.TITLE
    if word[0].islower():
        return Kind.LETTER if len(word) == 1 else Kind.LOWER_SHORT if len(word) <= 3 else Kind.LOWER
    return Kind.OTHER


@lru_cache(maxsize=1 << 16)
def word_row(word: str) -> bytes:
    """Key, prefix, suffix, kind, shape, cue class and numeric value."""
    kind = kind_of(word)
    shape = kind + 16 * min(len(word), 7)
    if kind in (Kind.YEAR, Kind.NUMBER):
        key = word_key(word) if len(word) == 1 else shape
        return WORD_ROW.pack(key, shape, word[0] == "0", kind, shape, 0, int(word[:9]))
    lower = word.lower()
    if kind == Kind.LINK:
        return WORD_ROW.pack(kind, word_key(lower[:3]), kind, kind, kind, 0, 0)
    shape += 128 * ("а" <= lower[0] <= "ё") + 256 * bool(kind <= Kind.CAPITALS and ROMAN.fullmatch(word))
    prefix, suffix = crc32(lower[:4].encode()), crc32(lower[-3:].encode())
    return WORD_ROW.pack(word_key(word), prefix, suffix, kind, shape, CLASS_OF.get(lower, 0), 0)


@lru_cache(maxsize=1 << 12)
def gap_row(gap: str) -> bytes:
    """Key, key without spaces, whether it ends a phrase and a sentence, and its brackets, quotes and slashes."""
    plain = gap.translate(QUOTES_AND_DASHES).replace("--", "–").replace("''", '"').replace(" - ", " – ")
    marks = plain.replace(" ", "").replace("–", "-")
    opens, closes = "(" in plain or "[" in plain, ")" in plain or "]" in plain
    if opens and closes:
        closes = False
    slashes = 2 if "//" in plain else int(" /" in plain or "/ " in plain)
    return GAP_ROW.pack(
        crc32(plain[:6].encode()),
        crc32(marks[:4].encode()),
        bool(PHRASE_END.search(plain)),
        bool(SENTENCE_END.search(plain)),
        1 if opens else 2 if closes else 0,
        len(QUOTE.findall(plain)),
        slashes,
        ":" in plain,
    )
