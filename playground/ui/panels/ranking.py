"""One step's counts at every threshold, so that moving it takes no look at the points."""

import math
from functools import cached_property

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.data.problem import Points
from playground.core.decision import Decision
from playground.core.evaluation import RocCurve, confusion
from playground.core.scoring import scores
from playground.core.task import Task

_CELLS = 160  # A drawn curve has about one corner in each cell of a grid this fine.
_FARTHEST_LOG_ODDS = 25.0  # A threshold beyond this could not be told from certainty.


class Ranking:
    def __init__(self, weights: Floats, points: Points) -> None:
        self.weights, self.points = weights, points
        self._score = scores(weights, points.X, points.reach)
        self.curve = RocCurve.of(self._score[0], points.y == 1)  # None with one class.

    def is_of(self, weights: Floats, points: Points) -> bool:
        return self.weights is weights and self.points is points

    def confusion(self, decision: Decision) -> Ints:
        if not (curve := self.curve):
            return confusion(self.points.y, decision.classes(self._score), 2)
        at = self.entry_at(decision)
        said = np.array([curve.false_alarms[at], curve.found[at]])
        return np.column_stack([(curve.false_alarms[-1], curve.found[-1]) - said, said])

    def entry_at(self, decision: Decision) -> int:
        """The last entry of the curve whose score is above the threshold."""
        assert self.curve
        return len(self._rising) - 1 - int(self._rising.searchsorted(decision.threshold, "right"))

    def threshold_for(self, entry: int, has_probability: bool) -> float:
        """The roundest one that leads to this entry of the curve."""
        assert self.curve
        score = self.curve.scores
        high, low = float(score[entry]), float(score[entry + 1 :].max(initial=-np.inf))
        if has_probability:
            low, high = _probability(low), _probability(high)
        elif not entry:
            high = low + max(1, abs(low))
        elif math.isinf(low):
            low = high - max(1, abs(high))
        usual, middle = 0.5 if has_probability else 0.0, (low + high) / 2
        roundings = (float(f"{middle:.{digits}g}") for digits in range(1, 13))
        return next((value for value in (usual, *roundings) if low < value < high), middle)

    @cached_property
    def auc(self) -> float | None:
        return self.curve.auc if self.curve else None

    @cached_property
    def roc(self) -> tuple[Ints, Floats]:
        """The entries that are drawn, and the false alarm rate and the recall of each."""
        assert self.curve
        return _thinned(self.curve.false_alarm_rate, self.curve.recall)

    @cached_property
    def precision_recall(self) -> tuple[Ints, Floats]:
        """Without the first entry, which calls no point positive and so has no precision."""
        assert self.curve
        entries, places = _thinned(self.curve.recall[1:], self.curve.precision[1:])
        return entries + 1, places

    @cached_property
    def _rising(self) -> Floats:
        assert self.curve
        return self.curve.scores[::-1].copy()


def ranked(weights: Floats, points: Points) -> Task[Ranking]:
    """With all that is cached worked out, for points that are too many for one frame."""
    yield None
    ranking = Ranking(weights, points)
    for part in ("auc", "roc", "precision_recall", "_rising") if ranking.curve else ():
        yield None
        getattr(ranking, part)
    return ranking


def _probability(score: float) -> float:
    return 1 / (1 + math.exp(-min(max(score, -_FARTHEST_LOG_ODDS), _FARTHEST_LOG_ODDS)))


def _thinned(x: Floats, y: Floats) -> tuple[Ints, Floats]:
    entries = np.arange(len(x))
    if len(x) > 2 * _CELLS:
        cells = (x * _CELLS).astype(np.int32) * (_CELLS + 1) + (y * _CELLS).astype(np.int32)
        entries = np.unique([0, *np.flatnonzero(cells[1:] != cells[:-1]) + 1, len(x) - 1])
    return entries, np.column_stack([x[entries], y[entries]])
