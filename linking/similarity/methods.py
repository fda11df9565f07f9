"""The methods by name, each with the score from which it calls a pair near-duplicate."""

from typing import NamedTuple

from linking.similarity import measures
from linking.similarity.combination import learned


class Method(NamedTuple):
    measure: measures.Measure
    threshold: float


# The thresholds of the paper's methods are those of its Table 1.
METHODS = {
    "learned": Method(learned, 0.5),
    "jaccard": Method(measures.jaccard, 0.54),
    "shingles": Method(measures.shingles, 0.38),
    "winnowing": Method(measures.winnowing, 0.35),
    "jaro": Method(measures.jaro, 0.74),
    "jaro-winkler": Method(measures.jaro_winkler, 0.74),
    "levenshtein": Method(measures.levenshtein, 0.51),
    "gsc": Method(measures.generalised, 0.57),
}
DEFAULT = "learned"
