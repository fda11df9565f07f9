"""Describes a pair of records, field by measure.

Every feature lies in [-1, 1] and depends on the two records alone. A similarity runs from -1 (unlike) to 1
(equal); where a side lacks the field it is 0, and the field's `known` feature says so.
"""

import re
from functools import lru_cache
from math import tanh

from jellyfish import metaphone
from rapidfuzz import fuzz
from rapidfuzz.distance import Indel, JaroWinkler, Levenshtein

from linking.bylines import Author
from linking.measures import overlap
from linking.profile import Profile
from linking.titles import Title
from linking.venues import venue_likeness

_TITLE = (
    "known edit jaro_winkler within jaccard tf_idf soft_tf_idf monge_elkan shared least_left most_left prefix numbers"
)
_GROUPS = {
    "title": _TITLE,
    "translation": "known cognates length",
    "text": "title_within both_titles_within least_unexplained most_unexplained tf_idf within shared least_left cited",
    "authors": "known first fewer more shared initials phonetic within",
    "year": "equal near far",
    "place": "volume issue first_page last_page pages_apart",
    "numbers": "shared least_left long",
    "venue": "known shorter longer within languages",
    "kind": "same different preprint report books",
    "identifier": "doi other url",
    "abstract": "known within jaccard",
    "marks": "part edition recurring corporate",
    "form": "brief early",
}
FEATURES = [f"{group}.{name}" for group, names in _GROUPS.items() for name in names.split()]
_NO_TITLE = (0.0,) * len(_TITLE.split())
_NO_TRANSLATION = (0.0, 0.0, 0.0)
_DIGITS = re.compile(r"\d+")
_SOFT_SOUNDS = str.maketrans("czgqh", "kskkk", "aeiou")


def pair_features(a: Profile, b: Profile) -> list[float]:
    """The values of `FEATURES`; the same whichever record comes first."""
    if (len(a.letters), a.letters) > (len(b.letters), b.letters):
        a, b = b, a
    imprint = (*_places(a, b), *_numbers(a, b), *_venues(a, b))
    draft = _only_one_is("preprint", a, b) or _only_one_is("report", a, b)
    if draft and a.numbers & b.numbers <= {a.year}:  # a draft's imprint is bound to differ from the publication's
        imprint = (0,) * len(imprint)
    return [
        *_titles(a, b),
        *_texts(a, b),
        *_authors(a, b),
        *_years(a, b),
        *imprint,
        *_kinds(a, b),
        *_identifiers(a, b),
        *_abstracts(a, b),
        _marked(a.marks.part, b.marks.part),
        _marked(a.marks.edition, b.marks.edition),
        (a.recurring + b.recurring) / 2,
        (a.corporate + b.corporate) / 2,
        (a.brief + b.brief) / 2,
        _may_be_early(a, b) or _may_be_early(b, a),
    ]


def _signed(similarity: float, floor: float = 0.0) -> float:
    """Stretch [floor, 1] over [-1, 1]."""
    return 2 * (similarity - floor) / (1 - floor) - 1 if similarity > floor else -1.0


def _within(short: str, long: str) -> float:
    """How well the best stretch of one text matches all of the other."""
    return 1.0 if short in long else fuzz.partial_ratio(short[:64], long, score_cutoff=60) / 100


def closest_titles(a: Profile, b: Profile) -> tuple[Title, Title]:
    if len(a.titles) == len(b.titles) == 1:
        return a.titles[0], b.titles[0]
    pairs = [(ours, theirs) for ours in a.titles for theirs in b.titles]
    return max(
        pairs, key=lambda p: (p[0].russian == p[1].russian) + Indel.normalized_similarity(p[0].letters, p[1].letters)
    )


def _titles(a: Profile, b: Profile) -> tuple[float, ...]:
    if not (a.titles and b.titles):
        return _NO_TITLE + _NO_TRANSLATION
    short, long = closest_titles(a, b)
    if short.letters == long.letters:
        shared = tanh(sum(short.weights.values()) / 3)
        return (1, 1, 1, 1, 1, 1, 1, 1, shared, 0, 0, 1, 0, *_NO_TRANSLATION)
    if len(short.letters) > len(long.letters):
        short, long = long, short
    within = _within(short.letters, long.letters)
    if within < 0.85 and short.russian != long.russian:
        return (*_NO_TITLE, 1, _signed(_cognates(short, long)), _signed(len(short.letters) / len(long.letters)))
    words = overlap(short.weights, long.weights, short.letters, long.letters)
    ours, theirs = set(_DIGITS.findall(short.letters)), set(_DIGITS.findall(long.letters))
    return (
        1,
        _signed(Levenshtein.normalized_similarity(short.letters, long.letters), 0.3),
        _signed(JaroWinkler.similarity(short.letters, long.letters), 0.6),
        _signed(within, 0.6),
        _signed(words.jaccard),
        _signed(words.tf_idf),
        _signed(words.soft_tf_idf),
        _signed(words.monge_elkan, 0.6),
        tanh(words.shared / 3),
        tanh(words.least_left),
        tanh(words.most_left / 2),
        _signed(Indel.normalized_similarity(short.letters, long.letters[: len(short.letters)]), 0.6),
        float(bool(ours - theirs and theirs - ours)),
        *_NO_TRANSLATION,
    )


def _cognates(a: Title, b: Title) -> float:
    """The share of words that sound alike in a title and its translation: "реактор" and "reactor"."""
    ours, theirs = (
        {key for word in title.words if len(key := word.translate(_SOFT_SOUNDS)[:3]) > 2} for title in (a, b)
    )
    return min(1.0, 2 * len(ours & theirs) / max(1, min(len(ours), len(theirs))))


def _texts(a: Profile, b: Profile) -> tuple[float, ...]:
    """Evidence from the whole strings, which a slip of the parser does not spoil."""
    equal = a.titles and b.titles and a.titles[0].letters == b.titles[0].letters
    found = [
        1.0 if equal else _signed(max(_within(title.letters, other.letters) for title in one.titles), 0.6)
        for one, other in ((a, b), (b, a))
        if one.titles and other.titles
    ]
    unexplained = [_unexplained(a, b), _unexplained(b, a)] if found and min(found) < 1 else [0.0]
    common = sum([weight for word, weight in a.weights.items() if word in b.weights])
    least, most = sorted((sum(a.weights.values()), sum(b.weights.values())))
    return (
        max(found, default=0),
        min(found, default=0),
        tanh(min(unexplained)),
        tanh(max(unexplained) / 2),
        _signed(common / (least * most) ** 0.5) if least else 0,
        _signed(common / least) if least else 0,
        tanh(common / 6),
        tanh((least - common) / 4),
        ("raw" in a.record) / 2 + ("raw" in b.record) / 2,
    )


def _unexplained(one: Profile, other: Profile) -> float:
    """The weight of a title's words that the other record has nowhere: not in its names or venue either."""
    return min(
        sum([weight for word, weight in title.weights.items() if word not in other.letters]) for title in one.titles
    )


@lru_cache(maxsize=1 << 14)
def _sound(family: str) -> str:
    return metaphone(family)


def _is_named(author: Author, other: Profile) -> bool:
    family = author.family
    if family in other.name_words:
        return True
    return len(family) > 3 and any(
        JaroWinkler.similarity(family, word) > 0.9 or (len(word) > 4 and (word in family or family in word))
        for word in other.name_words
    )


def _authors(a: Profile, b: Profile) -> tuple[float, ...]:
    if not (a.authors and b.authors):
        named, other = (a, b) if a.authors else (b, a)
        within = [author.family in other.letters for author in named.authors[:3]] if "raw" in other.record else []
        return 0, 0, 0, 0, 0, 0, 0, _signed(sum(within) / len(within)) if within else 0
    if len(a.authors) > len(b.authors):
        a, b = b, a
    shared = sum([_is_named(author, b) for author in a.authors])
    first, other_first = a.authors[0], b.authors[0]
    initials = {author.family: author.initial for author in reversed(b.authors) if author.initial}
    agree = [
        initials[author.family] == author.initial
        for author in a.authors
        if author.initial and author.family in initials
    ]
    sounds = {_sound(author.family) for author in b.authors}
    return (
        1,
        1
        if first.family in other_first.words
        else _signed(JaroWinkler.similarity(first.family, other_first.family), 0.6),
        _signed(shared / len(a.authors)),
        _signed(shared / len(b.authors)),
        tanh(shared / 2),
        _signed(sum(agree) / len(agree)) if agree else 0,
        _signed(sum([_sound(author.family) in sounds for author in a.authors]) / len(a.authors)),
        (first.family in b.letters) + (other_first.family in a.letters) - 1,
    )


def _years(a: Profile, b: Profile) -> tuple[float, ...]:
    if not (a.year and b.year):
        return float(a.year in b.numbers or b.year in a.numbers), 0, 0
    if a.year in b.numbers or b.year in a.numbers:
        return 1, 0, 0
    apart = abs(a.year - b.year)
    return -1, float(apart == 1), tanh((apart - 1) / 2)


def _agree(ours: int | None, theirs: int | None, a: Profile, b: Profile) -> float:
    """Whether a number is equal; half as sure if the other record has it in some other place."""
    if ours is None or theirs is None:
        return 0.5 if ours in b.numbers or theirs in a.numbers else 0
    if ours == theirs:
        return 1
    return 0.5 if ours in b.numbers and theirs in a.numbers else -1


def _places(a: Profile, b: Profile) -> tuple[float, ...]:
    first_page, apart = _agree(a.first_page, b.first_page, a, b), False
    if first_page < 0 and a.first_page is not None and b.first_page is not None:
        ours, theirs = sorted((str(a.first_page), str(b.first_page)), key=len)
        if len(theirs) >= 2 * len(ours) - 1 > 1 and theirs.startswith(ours):  # a range that lost its dash
            first_page = 0.5
        else:
            apart = (a.last_page or a.first_page) < b.first_page or (b.last_page or b.first_page) < a.first_page
    last_page = _agree(a.last_page, b.last_page, a, b)
    return _agree(a.volume, b.volume, a, b), _agree(a.issue, b.issue, a, b), first_page, last_page, float(apart)


def _may_be_early(one: Profile, final: Profile) -> bool:
    """Whether a record looks like the other's from before it had an issue: no later, and paged from 1 if at all."""
    unplaced = one.volume is None and one.issue is None and one.first_page in (None, 1)
    return unplaced and final.volume is not None and (one.year or 0) <= (final.year or 0)


def _numbers(a: Profile, b: Profile) -> tuple[float, ...]:
    common = (a.numbers & b.numbers) - {a.year, b.year}
    left = min(len(a.numbers - b.numbers - {a.year}), len(b.numbers - a.numbers - {b.year}))
    return tanh(len(common) / 3), tanh(left / 2), tanh(sum([number > 99 for number in common]) / 1.5)


def _venues(a: Profile, b: Profile) -> tuple[float, ...]:
    if not (a.venue and b.venue):
        named, other = (a, b) if a.venue else (b, a)
        return 0, 0, 0, float(bool(named.venue) and "".join(named.venue)[:12] in other.letters), 0
    shorter, longer = venue_likeness(a.venue_name, b.venue_name)
    scripts = a.venue_name[:4].isascii() != b.venue_name[:4].isascii()
    return 1, _signed(shorter), _signed(longer), 0, float(scripts)


def _only_one_is(kind: str, a: Profile, b: Profile) -> bool:
    return (a.kind == kind) != (b.kind == kind)


def _kinds(a: Profile, b: Profile) -> tuple[float, ...]:
    preprint, report = _only_one_is("preprint", a, b), _only_one_is("report", a, b)
    known = bool(a.kind and b.kind) and not (preprint or report)
    return known and a.kind == b.kind, known and a.kind != b.kind, preprint, report, a.kind == b.kind == "book"


def _identifiers(a: Profile, b: Profile) -> tuple[float, ...]:
    if not (a.identifiers and b.identifiers):
        return 0, 0, 0
    agree = {
        name: 1 if value == b.identifiers[name] else -1
        for name, value in a.identifiers.items()
        if name in b.identifiers
    }
    if _only_one_is("preprint", a, b) and agree.get("DOI") == -1:
        del agree["DOI"]  # a preprint has a DOI of its own
    other = max([agree[name] for name in ("PMID", "arxiv", "ISBN") if name in agree], default=0)
    return agree.get("DOI", 0), other, agree.get("URL", 0)


def _abstracts(a: Profile, b: Profile) -> tuple[float, ...]:
    if not ("abstract" in a.record and "abstract" in b.record and a.abstract and b.abstract):
        return 0, 0, 0
    common = len(a.abstract & b.abstract)
    return 1, _signed(common / min(len(a.abstract), len(b.abstract))), _signed(common / len(a.abstract | b.abstract))


def _marked(ours: int | None, theirs: int | None) -> float:
    return 0 if ours is None and theirs is None else 1 if ours == theirs else -1
