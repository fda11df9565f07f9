"""Bytes -> text."""

import re

from extraction.errors import UnreadableFile

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1251", "cp1252", "koi8-r", "cp866"]
UNKNOWN = "This is not text in a known encoding. Save it as UTF-8."
UNDECODED = re.compile("[\ud800-\udfff]")  # what `surrogateescape` leaves of a byte that does not decode
NON_ASCII_WORD = re.compile(rb"(?<![A-Za-z])[A-Za-z]*+[\x80-\xff][A-Za-z\x80-\xff]*")


def is_utf8(data: bytes) -> bool:
    return data.decode(errors="ignore").encode() == data


def _telling_words(data: bytes) -> bytes:
    """Plain English would outvote a few Russian names, and one stray byte a whole file of UTF-8."""
    words = NON_ASCII_WORD.findall(data)
    valid = list(filter(is_utf8, words))
    return b" ".join(valid if len(valid) > len(words) * 0.8 else words)


def encoding_of(data: bytes, candidates: list[str] = ENCODINGS) -> str:
    """Tells apart the encodings that English and Russian are commonly saved in."""
    import chardet  # slow to load, and a PDF never needs it

    sample = data if b"\0" in data else _telling_words(data)  # UTF-16 and binary files have no such words
    if encoding := chardet.detect(sample, include_encodings=candidates, compat_names=False)["encoding"]:
        return encoding
    raise UnreadableFile(UNKNOWN)


def decode(data: bytes) -> str:
    try:
        return data.decode(encoding_of(data))
    except UnicodeError as error:
        raise UnreadableFile(UNKNOWN) from error
