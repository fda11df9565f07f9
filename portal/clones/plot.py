"""The precision-recall plot, in the coordinates of clones/_plot.html."""

from collections.abc import Sequence
from typing import Any

from portal.clones.calibrating import Trial

LEFT, TOP, WIDTH, HEIGHT = 52, 12, 330, 250
TICKS = (0, 0.25, 0.5, 0.75, 1)


def _x(recall: float) -> str:
    return f"{LEFT + WIDTH * recall:.1f}"


def _y(precision: float) -> str:
    return f"{TOP + HEIGHT * (1 - precision):.1f}"


def _line(trial: Trial) -> str:
    places = [(0, trial.points[0].precision), *((point.recall, point.precision) for point in trial.points)]
    return " ".join(f"{_x(recall)},{_y(precision)}" for recall, precision in places)


def plot(trials: Sequence[Trial], method: str) -> dict[str, Any]:
    """One method's curve and chosen point, over the curves of the others."""
    shown = next(trial for trial in trials if trial.method == method)
    return {
        "trial": shown,
        "line": _line(shown),
        "others": [_line(trial) for trial in trials if trial is not shown],
        "point": shown.best and {"x": _x(shown.best.recall), "y": _y(shown.best.precision)},
        "ticks": [{"value": tick, "x": _x(tick), "y": _y(tick)} for tick in TICKS],
    }
