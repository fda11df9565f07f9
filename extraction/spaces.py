"""Odd spaces and invisible characters."""

import re
import unicodedata

INVISIBLE = re.compile("[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\u2060\ufdd0-\ufdef\ufeff\ufffe\uffff]")


def single_spaced(text: str) -> str:
    """One line, with plain single spaces and composed accents."""
    if not text.isprintable():  # as every space but the plain one is
        text = " ".join(INVISIBLE.sub("", text).split())
    elif "  " in text:
        text = " ".join(text.split())
    return unicodedata.normalize("NFC", text.strip())
