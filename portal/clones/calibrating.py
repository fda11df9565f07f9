"""Choosing the method and threshold from the library's own verdicts."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _

from linking.similarity.calibration import CRITERIA, Point, curve
from portal.clones.models import Pair, Rule

FEWEST_OF_EACH = 5  # verdicts of either kind

METHOD_NAMES = {
    "learned": _("Learned combination"),
    "jaccard": _("Jaccard coefficient"),
    "shingles": _("Shingles"),
    "winnowing": "Winnowing",
    "jaro": _("Jaro similarity"),
    "jaro-winkler": _("Jaro-Winkler similarity"),
    "levenshtein": _("Levenshtein similarity"),
    "gsc": _("Generalised similarity coefficient"),
}
CRITERION_NAMES = {
    "precision": _("Best precision at a recall of 0.90 or more"),
    "recall": _("Best recall at a precision of 0.90 or more"),
    "sum": _("Greatest sum of precision and recall"),
    "balance": _("Precision and recall in balance"),
}


@dataclass(frozen=True)
class Trial:
    method: str
    points: Sequence[Point]
    best: Point | None  # None if no threshold meets the criterion

    @property
    def name(self) -> object:
        return METHOD_NAMES[self.method]


@dataclass(frozen=True)
class Calibration:
    confirmed: int
    dismissed: int
    trials: list[Trial]  # none while there are too few verdicts


def calibrate(criterion: str = "precision", drop_author_words: bool = False) -> Calibration:
    judged = list(Pair.objects.at_least().exclude(verdict=None).values_list("scores", "verdict__clone"))
    confirmed = sum(clone for _scores, clone in judged)
    dismissed, trials = len(judged) - confirmed, []
    for method in METHOD_NAMES if min(confirmed, dismissed) >= FEWEST_OF_EACH else ():
        key = Rule(method=method, drop_author_words=drop_author_words).key
        points = curve((scores[key], clone) for scores, clone in judged)
        trials.append(Trial(method, points, CRITERIA[criterion](points)))
    return Calibration(confirmed, dismissed, trials)


def adopt(method: str, threshold: float, drop_author_words: bool = False) -> None:
    """Every pair has each method's score, so the lists follow at once."""
    Rule(id=1, method=method, threshold=threshold, drop_author_words=drop_author_words).save()
