"""Adapts the pair model to one library's decisions, without the data that it was trained on."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from extraction.record import Record
from linking.distinctions import distinction
from linking.features import FEATURES, pair_features
from linking.model import Floats, PairModel
from linking.profile import Profile

FOLDS = 5
MOST_DRIFT = 0.1
MEMORY = 0.25  # the weight of each of the model's centres, against 1 for a decision
_ODDS_SCALE = 10  # spares the current model's log-odds from regularisation


@dataclass(frozen=True, slots=True)
class Adaptation:
    model: PairModel
    pairs: int  # decisions that a model can learn from; a rule such as "different editions" settles the others
    before: int  # those that the current model gets wrong
    after: int  # those that an adapted model gets wrong, each judged by one that has not seen it
    drift: float  # the share of the current model's clear verdicts on typical hard pairs that `model` reverses

    @property
    def better(self) -> bool:
        return self.after < self.before and self.drift <= MOST_DRIFT


def adapt(decided: Sequence[tuple[Record, Record, bool]], current: PairModel) -> Adaptation:
    """Learn from pairs that librarians have called one work (True) or two. They may all be of one kind."""
    pairs = [(Profile(a), Profile(b), same) for a, b, same in decided]
    pairs = [(a, b, same) for a, b, same in pairs if not distinction(a, b)]
    if len(pairs) < 2:
        return Adaptation(current, len(pairs), 0, 0, 0.0)
    features = np.array([pair_features(a, b) for a, b, _ in pairs], np.float32).reshape(-1, len(FEATURES))
    same = np.array([same for *_, same in pairs])
    folds = np.arange(len(pairs)) % FOLDS
    after = 0
    for fold in np.unique(folds):
        held = folds == fold
        after += _errors(_refit(current, features[~held], same[~held]), features[held], same[held])
    model = _refit(current, features, same)
    verdicts = current.log_odds(current.centres)
    clear = np.abs(verdicts) > 1
    drift = _errors(model, current.centres[clear], verdicts[clear] > 0) / clear.sum()
    return Adaptation(model, len(pairs), _errors(current, features, same), after, float(drift))


def _errors(model: PairModel, features: Floats, same: NDArray[np.bool_]) -> int:
    return int(((model.log_odds(features) > 0) != same).sum())


def _refit(current: PairModel, features: Floats, same: NDArray[np.bool_]) -> PairModel:
    """Fit the decisions together with the model's centres, which keep the probabilities that it gives them now."""
    belief = 1 / (1 + np.exp(-current.log_odds(current.centres)))
    rows = np.vstack([features, current.centres, current.centres])
    labels = np.concatenate([same, np.ones(len(belief), bool), np.zeros(len(belief), bool)])
    weights = np.concatenate([np.ones(len(same)), MEMORY * belief, MEMORY * (1 - belief)])
    columns = np.column_stack([_ODDS_SCALE * current.log_odds(rows), current.expand(rows)])
    fitted = LogisticRegression(solver="liblinear").fit(columns, labels, weights)
    trust, correction = _ODDS_SCALE * float(fitted.coef_[0, 0]), fitted.coef_[0, 1:].astype(np.float32)
    bias = trust * current.bias + float(fitted.intercept_[0])
    return PairModel(current.centres, current.gamma, trust * current.weights + correction, bias)
