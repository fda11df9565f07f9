"""Turns what a file stores into the characters that a reader sees."""

import re
import unicodedata
from collections.abc import Sequence

from extraction.lines import Line, Span

# Readers put these private characters around a superscript, so that it survives changes of the text's length.
RAISE, LOWER = "\ufdd0", "\ufdd1"

ACCENTS = {
    "´": "\u0301", "`": "\u0300", "¨": "\u0308", "ˆ": "\u0302", "˜": "\u0303", "¯": "\u0304", "˘": "\u0306",
    "˙": "\u0307", "˚": "\u030a", "˝": "\u030b", "ˇ": "\u030c", "¸": "\u0327", "˛": "\u0328",
}  # fmt: skip
REPLACEMENTS = {
    "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st", "\u2010": "-", "\u2011": "-",
}  # fmt: skip
UNUSUAL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b-\u2011\u2060\ud800-\udfffﬀ-ﬆ\ufeff\ufffe\uffff]")
ANY_ACCENT = re.compile(f"[{''.join(ACCENTS)}\u0300-\u036f]")
SHORT_I = re.compile("([иИ]) ?[\u0306\u032e](?: (?=[ ,.;:]))?")  # some fonts draw й as и and a loose breve
LOOSE_ACCENT = re.compile(rf"([^\W\d_]?)( ?)([{''.join(ACCENTS)}]) ?([^\W\d_]?)")


def compose(letter: str, accent: str) -> str | None:
    composed = unicodedata.normalize("NFC", letter.replace("ı", "i") + ACCENTS[accent])
    return composed if letter.isalpha() and len(composed) == 1 else None


def _attach_accent(match: re.Match[str]) -> str:
    """TeX prints an accent as a character of its own, before its letter; a cedilla may come after."""
    before, space, accent, after = match.groups()
    on_before, on_after = compose(before, accent), compose(after, accent)
    if accent == "`" and (space or not before):
        return match[0]
    if on_before and (not on_after or accent in "¸˛"):
        return on_before + after
    if on_after and not (accent in "´`" and after == "s"):
        return before + space + on_after
    return match[0]


def tidy(text: str) -> str:
    """Single spaces, whole accented letters, no ligatures and no invisible characters."""
    if text.isascii() and text.isprintable() and "  " not in text and "`" not in text:
        return text.strip()
    if UNUSUAL.search(text):
        if text.rstrip().endswith("\xad"):
            text = text.rstrip() + "-"
        text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
        text = UNUSUAL.sub(lambda match: REPLACEMENTS.get(match[0], ""), text)
    if ANY_ACCENT.search(text):
        text = SHORT_I.sub("\\1\u0306", text)
        text = unicodedata.normalize("NFC", LOOSE_ACCENT.sub(_attach_accent, text))
    return " ".join(text.split())


def _take_superscripts(marked: str) -> tuple[str, tuple[Span, ...]]:
    """The text without RAISE and LOWER, and the slices that they enclosed."""
    text, *parts = marked.split(RAISE)
    text = text.replace(LOWER, "")
    spans = []
    for part in parts:
        raised, _, rest = part.partition(LOWER)
        if raised.strip():
            spans.append((len(text), len(text) + len(raised)))
        text += raised + rest.replace(LOWER, "")
    return text, tuple(spans)


def finish(lines: Sequence[Line]) -> list[Line]:
    """Tidies raw lines, and drops those with nothing to see."""
    for line in lines:
        line.text = tidy(line.text)
        if RAISE in line.text or LOWER in line.text:
            marked = line.text.replace(f"{LOWER},{RAISE}", ",").replace(f"{LOWER}{RAISE}", "")
            marked = tidy(marked.replace(f"{RAISE} ", f" {RAISE}").replace(f" {LOWER}", f"{LOWER} "))
            line.text, line.superscripts = _take_superscripts(marked.replace(RAISE + LOWER, "").strip())
    return [line for line in lines if line.text.strip()]
