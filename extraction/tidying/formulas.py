"""Keeping TeX formulas out of the way of rules that would take their brackets and primes for markup."""

import re

# As in Pandoc, dollars hug a formula and no digit follows it, which tells it from "$5 or $10".
FORMULA = re.compile(
    r"\$\$[^$]+\$\$|(?<!\\)\$(?=\S)[^$]+(?<=[^\s\\])\$(?!\d)|(?<!\\)\\\(.{1,500}?\\\)|(?<!\\)\\\[.{1,500}?\\\]"
)
SYNTAX = "{}[]|='`<&\\$%#~-_^."
STAND_INS = "".join(chr(0xFDD0 + number) for number in range(len(SYNTAX)))  # Unicode keeps these for internal use
STAND_IN = re.compile(f"[{STAND_INS}]")
_MASK = str.maketrans(SYNTAX, STAND_INS)
_UNMASK = dict(zip(STAND_INS, SYNTAX, strict=True))


def inert(text: str) -> str:
    return text.translate(_MASK)


def masked(text: str) -> str:
    return FORMULA.sub(lambda formula: inert(formula[0]), text) if "$" in text or "\\" in text else text


def unmasked(text: str) -> str:
    return STAND_IN.sub(lambda stand_in: _UNMASK[stand_in[0]], text)


def as_index(text: str, raised: bool) -> str:
    """In superscript or subscript if it is a number, so that 10³ does not become 103."""
    plain, small = "0123456789+-−()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾ⁿ" if raised else "₀₁₂₃₄₅₆₇₈₉₊₋₋₍₎ₙ"
    return text if text.strip(plain) else text.translate(str.maketrans(plain, small))
