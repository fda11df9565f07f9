"""Fits the pair SVM. Needs scikit-learn, which linking itself never imports."""

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import MiniBatchKMeans
from sklearn.kernel_approximation import Nystroem
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

from linking.model import Floats, PairModel

CENTRES = 800
GAMMA = 0.05
PENALTY = 2.0


def fit(features: Floats, same: NDArray[np.bool_], weights: Floats) -> PairModel:
    """A linear SVM finds the hard pairs; a radial SVM, with its kernel centred on those, learns from them."""
    linear = LinearSVC(C=0.1, dual=False).fit(features, same, weights)
    margins = linear.decision_function(features) * np.where(same, 1, -1)
    hard = (margins < 1.3) | (np.arange(len(same)) % 6 == 0)
    centres = MiniBatchKMeans(CENTRES, random_state=0, n_init=1).fit(features[margins < 1]).cluster_centers_
    kernel = Nystroem(gamma=GAMMA, n_components=CENTRES, random_state=0).fit(centres.astype(np.float64))
    expanded = np.hstack([features[hard], kernel.transform(features[hard])])
    svm = LinearSVC(C=PENALTY, dual=False, tol=1e-3).fit(expanded, same[hard], weights[hard])
    direct, radial = np.split(svm.coef_[0], [features.shape[1]])
    coefficients = np.concatenate([direct, kernel.normalization_.T @ radial]).astype(np.float32)
    model = PairModel(kernel.components_.astype(np.float32), GAMMA, coefficients, float(svm.intercept_[0]))
    return _calibrated(model, features, same, weights)


def _calibrated(model: PairModel, features: Floats, same: NDArray[np.bool_], weights: Floats) -> PairModel:
    """Platt scaling: turns the SVM's margin into log-odds."""
    platt = LogisticRegression().fit(model.log_odds(features)[:, None], same, weights)
    slope, offset = float(platt.coef_[0, 0]), float(platt.intercept_[0])
    return PairModel(model.centres, model.gamma, model.weights * slope, model.bias * slope + offset)
