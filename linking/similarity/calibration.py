"""Choosing a threshold from judged pairs, by the paper's criteria."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

LEAST = 0.9  # the paper's bound on recall


class Point(NamedTuple):
    threshold: float
    precision: float
    recall: float


def curve(judged: Iterable[tuple[float, bool]], missed: int = 0) -> list[Point]:
    """A point for each score, from the highest. `missed` counts true pairs that have no score."""
    ranked = sorted(judged, reverse=True)
    true = missed + sum(clone for _, clone in ranked)
    points, found, right = [], 0, 0
    for score, tied in groupby(ranked, itemgetter(0)):
        verdicts = [clone for _, clone in tied]
        found, right = found + len(verdicts), right + sum(verdicts)
        if right:
            points.append(Point(score, right / found, right / true))
    return points


def best_precision(points: Sequence[Point]) -> Point | None:
    return max((p for p in points if p.recall >= LEAST), key=lambda p: (p.precision, p.recall), default=None)


def best_recall(points: Sequence[Point]) -> Point | None:
    return max((p for p in points if p.precision >= LEAST), key=lambda p: (p.recall, p.precision), default=None)


def best_sum(points: Sequence[Point]) -> Point | None:
    return max(points, key=lambda p: p.precision + p.recall, default=None)


def balance(points: Sequence[Point]) -> Point | None:
    return min(points, key=lambda p: abs(p.precision - p.recall), default=None)


CRITERIA: dict[str, Callable[[Sequence[Point]], Point | None]] = {
    "precision": best_precision,
    "recall": best_recall,
    "sum": best_sum,
    "balance": balance,
}
