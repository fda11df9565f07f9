"""The learned combination: a logistic regression over measures of how much two texts share, and where."""

from functools import cache
from itertools import filterfalse
from math import exp
from pathlib import Path

import orjson

from linking.similarity.measures import containment, overlap, runs
from linking.similarity.texts import Terms, Text

MODEL_FILE = Path(__file__).with_name("combination.json")
VERBATIM = 0.6  # the overlap of shingles from which an abstract begins to count as copied
SHORTEST_ENDING = 10  # terms; a few closing words may be a stock phrase
AGAINST = ("title numbers differ", "numbers differ")  # every other feature can only raise the score


def features(a: Text, b: Text) -> dict[str, float]:
    return {
        "bias": 1.0,
        # An abridged or extended version lies within the other.
        "shingles contained": containment(set(runs(a.terms)), set(runs(b.terms))),
        # A copied abstract needs no help from the title.
        "verbatim": max(0, overlap(set(runs(a.abstract)), set(runs(b.abstract))) - VERBATIM) / (1 - VERBATIM),
        # Two studies of one subject may open alike, but they end with different findings.
        "endings": max(containment(_ending(a), set(b.abstract)), containment(_ending(b), set(a.abstract))),
        # A clone with a new title is still about what the old title names.
        "subjects": min(_share(set(a.title), b.terms), _share(set(b.title), a.terms)),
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
    return set(text.abstract[-max(len(text.abstract) // 2, SHORTEST_ENDING) :])


def _share(part: set[str], whole: Terms) -> float:
    return len(part.intersection(whole)) / len(part) if part else 0.5


def _numbers_differ(a: Terms, b: Terms) -> float:
    """Above 0 only if each side has a number that the other lacks."""
    ours, theirs = (set(filterfalse(str.isalpha, terms)) for terms in (a, b))
    return 1 - containment(ours, theirs) if ours and theirs else 0.0
