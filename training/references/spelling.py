"""Other ways of spelling a value: abbreviated, in another case, or damaged as text from a PDF is."""

import re
from collections.abc import Callable
from random import Random

from anyascii import anyascii

SMALL_WORDS = {"of", "the", "and", "for", "in", "on", "a", "an", "to", "&", "für", "und", "der", "de"}
STEM = re.compile(r"[^\W\d_]{2,}?[aeiouyаеиоуыэюя]?[^\Waeiouyаеиоуыэюяьй\d_]+(?=[aeiouyаеиоуыэюя]\w\w)")
TO_LATIN = str.maketrans("АВСЕКМНОРТХаеорсх", "ABCEKMHOPTXaeopcx")


def abbreviate(name: str, stop: str = ".") -> str:
    words = [word for word in name.split() if word.lower() not in SMALL_WORDS]
    if len(words) < 2:
        return name
    stems = [STEM.match(word) for word in words]
    short = [
        "J" + stop if word == "Journal" else stem[0] + stop if stem else word
        for word, stem in zip(words, stems, strict=True)
    ]
    return " ".join(short)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def rising(pages: str) -> str:
    first, dash, last = re.split(r"(\D+)", pages)
    return min(first, last) + dash + max(first, last)


TRANSFORMS: dict[str, Callable[[str], str]] = {
    "~upper": str.upper,
    "~lower": str.lower,
    "~capital": capital,
    "~sentencecase": str.capitalize,
    "~titlecase": lambda text: capital(" ".join(w if w in SMALL_WORDS else capital(w) for w in text.split())),
    "~initial": lambda text: text[:1].upper(),
    "~slug": lambda text: re.sub(r"\W", "", anyascii(text).lower()),
    "~rising": rising,
    "~abbreviate": abbreviate,
    "~medline": lambda text: abbreviate(text, "").replace(".", " ").strip(),
}

# The share of references that a kind of damage strikes, the share of its places struck, where, and what it leaves.
DAMAGE: list[tuple[float, float, re.Pattern[str], Callable[[str], str]]] = [
    (0.12, 0.03, re.compile(r"(?<=[^\W\d_]{2}[aeiouаеиоу])(?=[a-zа-я]{3})"), lambda _: "- "),
    (0.06, 0.08, re.compile(r" "), lambda _: ""),
    (0.04, 0.6, re.compile(r"(?<=[.,:;]) |^ "), lambda _: ""),
    (0.04, 0.3, re.compile(r"[.,:;]"), lambda mark: " " + mark),
    (0.06, 0.15, re.compile(r"[.,]"), lambda _: ""),
    (0.03, 0.15, re.compile(r"[.,]"), lambda mark: "." if mark == "," else ","),
    (0.12, 0.5, re.compile(r"\b[АВСЕКМНОРТХс]\b"), lambda letter: letter.translate(TO_LATIN)),
    (0.02, 0.1, re.compile(r"[аеорсх]"), lambda letter: letter.translate(TO_LATIN)),
]


def damage(texts: list[str], random: Random) -> list[str]:
    for share, rate, pattern, change in DAMAGE:
        if random.random() < share:
            texts = [_strike(text, pattern, rate, change, random) for text in texts]
    return texts


def _strike(text: str, pattern: re.Pattern[str], rate: float, change: Callable[[str], str], random: Random) -> str:
    return pattern.sub(lambda match: change(match[0]) if random.random() < rate else match[0], text)
