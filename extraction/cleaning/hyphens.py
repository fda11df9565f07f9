"""Joins wrapped lines into running text."""

import re
from collections.abc import Iterable
from itertools import zip_longest

from extraction.identifiers import DOI_PREFIX
from extraction.lines import Line

LINK = re.compile(r"://|www\.|\b10\.\d{4,9}(?:/|$)|https?:", re.IGNORECASE)
MAY_RUN_ON = re.compile(r"[-–¬]$|[/:]|10\.|[wW]\.")  # a quick test for a broken word or a link
DOI = re.compile(DOI_PREFIX)
LINK_TAIL = re.compile(r"[a-z\d/._~%?=&#(-]|\S*[\d/_=]")
NOT_LINK_TAIL = re.compile(
    r"\(?(?:accessed|retrieved|cited|last|doi\b|https?:|www\.|pmid|дата|(?:19|20)\d\d\)?[.,;]?$)", re.I
)
# Words after which a hyphen is nearly always part of the spelling.
COMPOUND_HEADS = frozenset(
    {"self", "non", "well", "high", "low", "long", "short", "large", "small", "cross", "real", "single", "two",
     "three", "half", "evidence", "научно", "физико", "социально", "учебно", "северо", "юго", "санкт", "нью"}
)  # fmt: skip
COMPOUND_TAILS = frozenset(
    {"based", "related", "associated", "induced", "specific", "like", "dependent", "resistant", "acquired", "free",
     "mediated", "term", "scale", "analysis", "dimensional", "driven", "oriented", "aware", "либо", "нибудь"}
)  # fmt: skip
# "информационно-", "технико-" before a whole adjective
RUSSIAN_COMPOUND = re.compile(
    r"\w{3,}(?:[ьнтрчвждм]но|ико|ско)-\w{6,}(?:[ыи][йехм]|[ыи]ми|[ое]го|[ое]му?|ой|ая|ое|ую)", re.I
)
LONGEST_WORD = 500  # a URL may be this long
SUSPENDED = frozenset({"and", "or", "und", "oder", "и", "или"})


def _continues_link(last: str, first: str) -> bool:
    if not LINK.search(last) or (NOT_LINK_TAIL.match(first) and not last.endswith(("//", ".org/", "dx."))):
        return False
    if last[-1] in "-_=?&%~#" or last.endswith(("//", ":", "www.")) or first[0] in "/._":
        return True
    return bool(LINK_TAIL.match(first)) and (last[-1] in "/." or ("/" in first and not DOI.search(last)))


def _looks_compound(head: str, tail: str) -> bool:
    is_listed = head.lower() in COMPOUND_HEADS or tail in COMPOUND_TAILS
    return is_listed or (not tail.isascii() and bool(RUSSIAN_COMPOUND.fullmatch(f"{head}-{tail}")))


def _join_words(last: str, first: str, keeps_hyphen: bool | None) -> str:
    """What stands for the last word of a line, with the space after it, once the next line follows."""
    if (last.endswith("10.") and DOI.match(f"10.{first}")) or (not last.isalpha() and _continues_link(last, first)):
        return last
    if len(last) < 2 or last[-1] not in "-–¬" or not last[-2].isalnum():
        return last + " "
    if first in SUSPENDED:
        return last + " "
    head, tail = last[:-1], first.rstrip(".,:;")
    same_case = (head[-1].islower() and first[0].islower()) or (head[-3:].isalpha() and (head + tail).isupper())
    compound = _looks_compound(head, tail) if keeps_hyphen is None else keeps_hyphen
    return head if last[-1] != "–" and same_case and first[0].isalpha() and not compound else last


def join_lines(texts: Iterable[str], origins: Iterable[Line] = ()) -> str:
    """One string, with broken words mended and the hyphens of DOIs, URLs, page ranges and names kept.

    `origins` are the lines that the texts come from, one for each: they know which hyphens belong to compounds.
    """
    parts: list[str] = []
    last = ""
    above = None
    for text, origin in zip_longest(texts, origins):
        if not (text := text.strip()):
            continue
        if last.isalpha() or len(last) > LONGEST_WORD or (last and not MAY_RUN_ON.search(last)):
            parts.append(last + " ")
        elif last:
            joined = _join_words(last, text.partition(" ")[0], above.keeps_hyphen if above else None)
            if joined.endswith(" ") or " " in text:
                parts.append(joined)
            else:
                text = joined + text
        body, space, last = text.rpartition(" ")
        parts.append(body + space)
        above = origin
    return "".join(parts) + last
