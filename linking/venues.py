"""Journals and conferences: their abbreviations, their kinds, and which spellings name one venue."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from typing import Literal

from rapidfuzz.distance import Indel

from extraction.scripts import letter_key, split_words

VenueKind = Literal["journal", "conference", "report", "thesis", "preprint", "book", ""]

_SMALL_WORDS = frozenset(
    split_words("the of and for in on at to de la le des du der die und fur für et amp и в по на о для i v po na dlya")
)
# Words that tell one year's proceedings from the next, or that citations of a conference freely omit.
_OCCASION = re.compile(
    r"\d.*|proc|procs|proceedings?|annual|intl?|internat|international|national|conf|conference|acm|ieee|hellip"
    r"|(?:twenty|thirty)?(?:first|second|third|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf|\w+teen|\w+tie)th)"
    r"|twenty|thirty|vol|pp|pages|eds?"
)
_AFTERTHOUGHT = re.compile(
    r"(?<=[\w.]) ?\[.*| \(?(?:U\.? ?S\.? ?A\b|of the United States of America|London, England)\W*$"
)
_LETTERS = re.compile(r"[^\W\d_]+")
_ONE_LETTER = re.compile(r"[ZKSC]h(?=[A-Z])|Ts(?=[A-Z])|(?<=[A-Z])(?:[ZKSC]h|Ts)|.")
_WITH_ACRONYM = (
    re.compile(r"(?P<short>\w{3,8})(?: ?:| [-–—]) (?P<full>[^:–—]+)"),
    re.compile(r"(?P<full>[^(]+) \((?P<short>\w{3,8})\)\.?"),
)
_KINDS: list[tuple[VenueKind, re.Pattern[str]]] = [
    ("preprint", re.compile(r"arxiv|\bcorr\b|biorxiv|medrxiv|\bssrn\b|preprint|препринт|research square")),
    (
        "thesis",
        re.compile(
            r"\bthesis|dissertation|\bph ?d\b|\bдисс?\b|диссертац|автореф|avtoref"
            r"|\bdis (?:kand|dokt|cand)|\bdiss\b"
        ),
    ),
    (
        "report",
        re.compile(
            r"\b(?:tech\w*|research|internal) ?rep(?:ort|t)?\b|\btr\b|\bmemo\b|working paper|отч[её]т|manuscript"
        ),
    ),
    ("journal", re.compile(r"\bproc\w* (?:of )?(?:the )?(?:nat\w* acad|r\w* soc|ieee$|am\w* math|vldb endow)")),
    (
        "conference",
        re.compile(
            r"\b(?:conf|conference|symp|symposium|workshop|congress|meeting|colloquium|procs?|proceedings?)\b"
            r"|конф|симпоз|семинар|съезд|тезисы|konferen"
        ),
    ),
    (
        "journal",
        re.compile(
            r"\b(?:j|journal|trans|transactions|letters|lett|review|rev|quarterly|annals|magazine|bulletin|acta)\b"
            r"|журн|вестн|\bизв|zhurn|vestn|\bizv"
        ),
    ),
]


@lru_cache(maxsize=1 << 15)
def venue_kind(text: str) -> VenueKind:
    """What the words of a venue, genre or note say that it is; "" if they do not say."""
    plain = " ".join(split_words(text))
    return next((kind for kind, pattern in _KINDS if pattern.search(plain)), "")


@lru_cache(maxsize=1 << 15)
def venue_words(name: str) -> tuple[str, ...]:
    """The words that an abbreviation keeps."""
    return tuple(key for word in split_words(name) if word not in _SMALL_WORDS and (key := letter_key(word)))


@lru_cache(maxsize=1 << 15)
def telling_words(name: str) -> tuple[str, ...]:
    """The words of a venue less "Proceedings of the 9th International Conference"."""
    words = [word for word in split_words(name) if not _OCCASION.fullmatch(word)]
    return venue_words(" ".join(words))


@lru_cache(maxsize=1 << 15)
def acronyms(name: str) -> frozenset[str]:
    """What the venue may be called for short: "CACM" for "Communications of the ACM"."""
    words = [word for word in _LETTERS.findall(name) if word.lower() not in _SMALL_WORDS]
    initials = "".join(word if word.isupper() and len(word) < 5 else word[0] for word in words).lower()
    ends = [initials[start:] for start in range(4)]  # after "Proceedings of the Ninth Annual"
    return frozenset(letter_key(end) for end in ends if len(end) > 2)


def _abbreviates(short: str, full: str) -> bool:
    """ "Phys" or "Natl" for "Physical" or "National", or the word with a slip in it."""
    if len(short) > len(full):
        short, full = full, short
    if full.startswith(short):
        return True
    if short[0] != full[0]:
        return False
    distance = Indel.distance(short, full)
    contracted = short[-1] == full[-1] and distance == len(full) - len(short) and 2 < len(short) < 6
    return contracted or (len(short) > 6 and (distance == 1 or short.replace("c", "k") == full.replace("c", "k")))


@lru_cache(maxsize=1 << 16)
def venue_likeness(name: str, other: str) -> tuple[float, float]:
    """The shares of the shorter and of the longer name that the other spells out or abbreviates."""
    a, b = telling_words(name), telling_words(other)
    if not (a and b):
        return 0.0, 0.0
    if a == b or not acronyms(name).isdisjoint(b) or not acronyms(other).isdisjoint(a):
        return 1.0, 1.0
    short, long = sorted((a, b), key=lambda words: (len(words), words))
    initials = "".join(word[0] for word in long)
    found = covered = start = 0
    for word in short:
        at = next((i for i in range(start, len(long)) if _abbreviates(word, long[i])), None)
        if at is not None:
            found, covered, start = found + 1, covered + 1, at + 1
        elif word in long:
            found, covered = found + 1, covered + 1
        elif len(word) > 1 and (word in initials or (len(initials) > 1 and word.endswith(initials))):
            found, covered = found + 1, covered + len(word)
        elif len(word) > 3 and len(initials) > 1 and Indel.distance(word, initials) <= len(word) // 2:
            found, covered = found + 1, covered + len(word) // 2
    return found / len(short), min(1.0, covered / len(long))


@lru_cache(maxsize=1 << 15)
def as_acronym(name: str) -> str:
    """The letters of a name that may be an acronym, keyed one by one: "JAMA", "J.A.M.A.", "ZhETF", "Proc. ICML'99"."""
    words = [word for word in _LETTERS.findall(name[:300]) if not _is_filler(word.lower())]
    if len(words) != 1:
        words = _LETTERS.findall(name[:300])
        if any(len(word) > 1 for word in words):
            return ""
    letters = _ONE_LETTER.findall("".join(words))
    return _first_letters(letters) if 3 <= len(letters) <= 8 else ""


@lru_cache(maxsize=1 << 15)
def initials(name: str) -> frozenset[str]:
    """The acronyms that a name spells out. Unlike `acronyms`, no word is skipped but a conference's preamble."""
    words = [word for word in _LETTERS.findall(_full_name(name)) if word.lower() not in _SMALL_WORDS]
    preamble = len(list(takewhile(_is_filler, map(str.lower, words)))) if venue_kind(name) == "conference" else 0
    forms = [words[start:] for start in range(preamble + 1) if len(words) - start > 1]
    forms += [[part for word in form for part in (word if word.isupper() else [word])] for form in forms]  # "CACM"
    return frozenset(map(_first_letters, forms))


def states_acronym(name: str) -> bool:
    """Whether a name is printed with its acronym: "Journal of Machine Learning Research (JMLR)"."""
    return _full_name(name) != _AFTERTHOUGHT.sub("", name[:300])


def _is_filler(word: str) -> bool:
    return word in _SMALL_WORDS or word in ("st", "nd", "rd", "th") or bool(_OCCASION.fullmatch(word))


def _first_letters(words: Sequence[str]) -> str:
    return "".join(letter_key(word[0].lower())[:1] for word in words)


def _full_name(name: str) -> str:
    """A name less a gloss in square brackets, a trailing country and its own acronym."""
    plain = _AFTERTHOUGHT.sub("", name[:300])
    for pattern in _WITH_ACRONYM:
        if (match := pattern.fullmatch(plain)) and as_acronym(match["short"]) in initials(match["full"]):
            return match["full"]
    return plain


@lru_cache(maxsize=1 << 15)
def _identity(name: str) -> tuple[str, ...]:
    """The words of a venue's full name, less the number and year of a conference."""
    plain = _full_name(name)
    if venue_kind(plain) == "conference":
        return ("conference", *telling_words(plain))
    return venue_words(plain) or venue_words(name[:300])


def venue_key(name: str) -> str:
    """A key under which the spellings and abbreviations of a venue meet, along with a few other venues."""
    words = _identity(name)
    return words[0][:3] if len(words) == 1 else "".join(word[0] for word in words)[:40]


def group_venues(names: Sequence[str]) -> list[int]:
    """A label for each name, equal for spellings of one venue. An abbreviation that fits two venues joins neither."""
    identities = {name: _identity(name) for name in names}
    blocks: dict[str, set[tuple[str, ...]]] = defaultdict(set)
    for name, words in identities.items():
        blocks[venue_key(name)].add(words)
    fullest: dict[tuple[str, ...], tuple[str, ...]] = {}
    for block in blocks.values():
        venues: list[tuple[str, ...]] = []
        for words in sorted(block, key=lambda words: (-sum(map(len, words)), words)):
            fits = [venue for venue in venues if _same_venue(words, venue)]
            fullest[words] = fits[0] if len(fits) == 1 else words
            if not fits:
                venues.append(words)
    labels = {words: label for label, words in enumerate(sorted(set(fullest.values())))}
    return [labels[fullest[identities[name]]] for name in names]


def _same_venue(a: tuple[str, ...], b: tuple[str, ...]) -> bool:
    if len(a) == len(b) == 1:  # titles of one word are not abbreviated: "Gene" is not "Genetics"
        return min(len(a[0]), len(b[0])) > 8 and Indel.distance(a[0], b[0]) <= 1
    if a and b and a[-1] != b[-1] and min(a[-1], b[-1], key=len) in tuple("abcdefgh"):  # series "A" is not "Applied"
        return False
    return len(a) == len(b) and all(map(_abbreviates, a, b))
