"""What the alphabetical order of a list says about where the list ends."""

from collections.abc import Sequence
from itertools import pairwise

from anyascii import anyascii

LEAST_ENTRIES = 5
ORDERED_SHARE = 0.8


def _key(text: str) -> tuple[bool, str]:
    """Russian lists put their Latin entries after the Cyrillic ones."""
    is_cyrillic = "А" <= text[:1] <= "я"
    return not is_cyrillic, (text[:4] if is_cyrillic else anyascii(text[:4])).lower()


def is_alphabetical(texts: Sequence[str]) -> bool:
    steps = [a <= b for a, b in pairwise(_key(text) for text in texts if text[:1].isalpha())]
    return len(steps) >= LEAST_ENTRIES - 1 and sum(steps) >= ORDERED_SHARE * len(steps)


def carries_on(before: Sequence[str], after: Sequence[str]) -> bool:
    """Whether the entries `after` take up the alphabet where those `before` left it, one stray allowed."""
    last, first = sorted(map(_key, before[-3:])), sorted(map(_key, after[:3]))
    return first[(len(first) - 1) // 2] >= last[len(last) // 2]
