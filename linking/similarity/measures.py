"""The measures of Derbenev, Kozliuk, Nikitin and Tolcheev. Each gives 1 for equal texts and 0 for unrelated ones."""

from collections.abc import Callable, Set
from typing import Any
from zlib import crc32

from rapidfuzz.distance import Jaro, JaroWinkler, Levenshtein

from linking.similarity.texts import Terms, Text

Measure = Callable[[Text, Text], float]

SHINGLE = 2  # words; also Winnowing's k
GUARANTEE = 4  # Winnowing's t: a shared run of so many words is always noticed
LEAST_JACCARD, LEAST_CONTAINED = 0.2, 0.7


def worth_scoring(shared: Any, size: Any, other_size: Any) -> Any:
    """Whether two sets of terms overlap, or one lies mostly within the other. Takes numbers or arrays of them."""
    contained = (shared >= LEAST_CONTAINED * size) | (shared >= LEAST_CONTAINED * other_size)
    return contained | (shared >= LEAST_JACCARD * (size + other_size - shared))


def alike(a: Text, b: Text) -> bool:
    ours, theirs = set(a.terms), set(b.terms)
    return a.comparable and b.comparable and worth_scoring(len(ours & theirs), len(ours), len(theirs))


def overlap(a: Set[Any], b: Set[Any]) -> float:
    shared = len(a & b)
    return shared and shared / (len(a) + len(b) - shared)


def containment(a: Set[Any], b: Set[Any]) -> float:
    """The share of the smaller set that the larger holds."""
    shared = len(a & b)
    return shared and shared / min(len(a), len(b))


def runs(terms: Terms, length: int = SHINGLE) -> list[Terms]:
    return list(zip(*(terms[start:] for start in range(length)), strict=False))


def fingerprints(terms: Terms) -> set[int]:
    """The least hash in each window of shingles."""
    hashes = [crc32(" ".join(run).encode()) for run in runs(terms)]
    window = GUARANTEE - SHINGLE + 1
    return {min(hashes[start : start + window]) for start in range(max(len(hashes) - window + 1, bool(hashes)))}


def jaccard(a: Text, b: Text) -> float:
    return overlap(set(a.terms), set(b.terms))


def shingles(a: Text, b: Text) -> float:
    return overlap(set(runs(a.terms)), set(runs(b.terms)))


def winnowing(a: Text, b: Text) -> float:
    return overlap(fingerprints(a.terms), fingerprints(b.terms))


def jaro(a: Text, b: Text) -> float:
    return Jaro.similarity(*_strings(a, b))


def jaro_winkler(a: Text, b: Text) -> float:
    return JaroWinkler.similarity(*_strings(a, b))


def levenshtein(a: Text, b: Text) -> float:
    return Levenshtein.normalized_similarity(*_strings(a, b))


def generalised(a: Text, b: Text) -> float:
    """The generalised similarity coefficient (ОКА): the paper's formula 4."""
    shared, only_a, only_b = _counts(a.title, b.title)
    titles = shared and shared / max(shared, only_a, only_b)
    shared, only_a, only_b = _counts(a.abstract, b.abstract)
    abstracts = shared and min(shared / (shared + only_a), shared / (shared + only_b))
    return (titles + abstracts) / 2


def _counts(a: Terms, b: Terms) -> tuple[int, int, int]:
    ours, theirs = set(a), set(b)
    return len(ours & theirs), len(ours - theirs), len(theirs - ours)


def _strings(a: Text, b: Text) -> list[str]:
    return sorted([" ".join(a.terms), " ".join(b.terms)])
