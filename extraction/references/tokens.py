"""A reference as words and the gaps (spaces and punctuation) around them."""

import re
import unicodedata

MAX_LENGTH = 4000

LINK = r"(?:https?://|ftp://|www\.|10\.\d{4,9}/)\S*[^\s.,;:)\]>»”\"]"
WORD = re.compile(rf"({LINK}|\d+|№|[^\W\d_]+(?:[´`¨ˇ˜ˆ¸\u0300-\u036f]+[^\W\d_]*)*)")
MARKER = re.compile(
    r"\[[^\[\]]{1,40}\][.:]?\s*(?=[^\s(.,])|\(\d{1,4}\)\s*(?<!\d{4}\) )|\d{1,3} ?[.)]\s*(?!\d)|\d{1,4}\. (?=\D)"
    r"|\d{1,3} ?(?=[A-ZА-ЯЁ](?:[^\W\d_]|[.'’]))|[•*·▪] ?"
)
TYPOGRAPHY = re.compile("[\ufb00-\ufb06\u00ad\u200b-\u200d\ufeff\u2010\u2011\ud800-\udfff\x00-\x08]")

# Gaps and words by turns; it starts and ends with a gap, which may be empty.
Parts = list[str]


def tidy(text: str) -> str:
    """The text with single spaces, composed accents, and no ligatures or invisible characters."""
    text = TYPOGRAPHY.sub(_plain, text[:MAX_LENGTH])
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _plain(match: re.Match[str]) -> str:
    if match[0] in "\u2010\u2011":
        return "-"
    return unicodedata.normalize("NFKC", match[0]) if match[0].isalpha() else ""


def marker_length(text: str) -> int:
    """The length of a leading list marker such as "[3]" or "7."."""
    match = MARKER.match(text)
    return match.end() if match else 0


def split(text: str) -> Parts:
    return WORD.split(text)


def of_reference(raw: str) -> Parts:
    text = tidy(raw)
    return split(text[marker_length(text) :])
