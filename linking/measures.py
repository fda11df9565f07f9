"""Similarity of two bags of weighted words."""

from math import sqrt
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import JaroWinkler

Weights = dict[str, float]
CLOSE = 0.88  # the Jaro-Winkler similarity from which soft TF-IDF takes two words for one


class Overlap(NamedTuple):
    jaccard: float
    tf_idf: float
    soft_tf_idf: float
    monge_elkan: float
    shared: float  # the weight of the words in common
    least_left: float  # the weight of one side's words that the other lacks, for the side with less of it
    most_left: float


def overlap(a: Weights, b: Weights, a_letters: str, b_letters: str) -> Overlap:
    """`letters` are a side's words run together: a word found there was only split or joined differently."""
    common = [weight for word, weight in a.items() if word in b]
    only_a, only_b = [word for word in a if word not in b], [word for word in b if word not in a]
    product = sum([weight * weight for weight in common])
    norm = sqrt(sum([weight * weight for weight in a.values()]) * sum([weight * weight for weight in b.values()]))
    soft_a, best_a, left_a = _closest(only_a, a, only_b, a_letters, b_letters)
    soft_b, best_b, left_b = _closest(only_b, b, only_a, b_letters, a_letters)
    return Overlap(
        jaccard=len(common) / (len(a) + len(only_b)),
        tf_idf=product / norm,
        soft_tf_idf=min(1.0, (product + (soft_a + soft_b) / 2) / norm),
        monge_elkan=max((len(common) + best_a) / len(a), (len(common) + best_b) / len(b)),
        shared=sum(common),
        least_left=min(left_a, left_b),
        most_left=max(left_a, left_b),
    )


def _closest(
    words: list[str], weights: Weights, others: list[str], own_letters: str, letters: str
) -> tuple[float, float, float]:
    """For words with no exact partner: their soft product, their summed best similarity, and the weight left over."""
    soft = best = left = 0.0
    for word in words:
        # "back" is in "backpropagation" if "propagation" follows it, but "national" is not in "international".
        if word in letters and all(other in own_letters for other in others if word in other):
            similarity = 1.0
        else:
            match = process.extractOne(word, others, scorer=JaroWinkler.similarity) if others else None
            similarity = match[1] if match else 0.0
        best += similarity
        if similarity >= CLOSE and not word.isdigit():
            soft += similarity * weights[word] ** 2
        else:
            left += weights[word]
    return soft, best, left
