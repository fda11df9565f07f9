"""The learned combination: a logistic regression over the measures, and over where in the texts the overlap lies."""

from functools import cache
from math import exp
from pathlib import Path

import orjson

from linking.similarity.measures import containment, generalised, overlap, runs
from linking.similarity.texts import Terms, Text

MODEL_FILE = Path(__file__).with_name("combination.json")
VERBATIM = 0.6  # the overlap of shingles from which an abstract begins to count as copied
AGAINST = ("title numbers differ", "numbers differ")  # every other feature can only raise the score


def features(a: Text, b: Text) -> dict[str, float]:
    words, phrases = (set(a.terms), set(b.terms)), (set(runs(a.terms)), set(runs(b.terms)))
    titles, abstracts = (set(a.title), set(b.title)), (set(a.abstract), set(b.abstract))
    return {
        "bias": 1.0,
        "jaccard": overlap(*words),
        "shingles": overlap(*phrases),
        "generalised": generalised(a, b),
        # An abridged or extended version lies within the other.
        "words contained": containment(*abstracts),
        "shingles contained": containment(*phrases),
        "titles": overlap(*titles),
        # A copied abstract needs no help from the title.
        "verbatim": max(0, overlap(set(runs(a.abstract)), set(runs(b.abstract))) - VERBATIM) / (1 - VERBATIM),
        # Two studies of one subject may open alike, but they end with different findings.
        "endings": max(containment(_ending(a), abstracts[1]), containment(_ending(b), abstracts[0])),
        # A clone with a new title is still about what the old title names.
        "subjects": min(_share(titles[0], words[1]), _share(titles[1], words[0])),
        # Another year, part or result.
        "title numbers differ": _numbers_differ(a.title, b.title),
        "numbers differ": _numbers_differ(a.terms, b.terms),
    }


def learned(a: Text, b: Text) -> float:
    weights = _weights()
    return 1 / (1 + exp(-sum(weights[name] * value for name, value in features(a, b).items())))


@cache
def _weights() -> dict[str, float]:
    return orjson.loads(MODEL_FILE.read_bytes())


def _ending(text: Text) -> set[str]:
    return set(text.abstract[len(text.abstract) // 2 :])


def _share(part: set[str], whole: set[str]) -> float:
    return len(part & whole) / len(part) if part else 0.5


def _numbers_differ(a: Terms, b: Terms) -> float:
    """Above 0 only if each side has a number that the other lacks."""
    ours, theirs = ({term for term in terms if not term.isalpha()} for terms in (a, b))
    return 1 - containment(ours, theirs) if ours and theirs else 0.0
