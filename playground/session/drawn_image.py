"""Rows that are images: the one on the pad, and those that are worth a look."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.data.problem import Points, Problem
from playground.core.geometry.pen import Pen
from playground.core.prediction import Predictions
from playground.core.scoring import scores
from playground.session.frame import Fit

MOST_EXAMPLES = 16
_VALUES_FOR_THE_PEN = 200_000
_VALUES_A_BLOCK = 250_000
_MOST_BLOCKS = 32  # The search for mistakes ends here, so that a frame stays quick.


@dataclass(frozen=True, eq=False)
class DrawnImage:
    fit: Fit
    weights: Floats
    x: Floats  # As a row of X.

    @classmethod
    def of(cls, fit: Fit, drawing: tuple[float, ...]) -> "DrawnImage | None":
        """None without weights, or without a drawing of the images' size."""
        grid, weights = fit.problem.pixels, fit.weights
        if not grid or weights is None or len(drawing) != grid.side**2:
            return None
        return cls(fit, weights, grid.row(np.array(drawing)))

    @cached_property
    def prediction(self) -> Predictions:
        found = self.fit.predict(self.x[None])
        assert found
        return found

    @property
    def scores(self) -> Floats:
        return self.prediction.scores[:, 0]

    @property
    def winner(self) -> int | None:
        return int(self.prediction.predicted[0]) if self.fit.problem.classes else None

    @property
    def row(self) -> int:
        """The row of weights that decides."""
        return int(self.prediction.predicted[0]) if len(self.weights) > 1 else 0


class Examples(NamedTuple):
    X: Floats
    y: Floats | Ints
    predicted: Floats | Ints
    held_out: bool
    are_mistakes: bool


# Both are asked for at every move of the pen. They go when their points do.
_pens: WeakKeyDictionary[Points, Pen] = WeakKeyDictionary()
_examples: WeakKeyDictionary[Points, dict[int, tuple[object, Examples]]] = WeakKeyDictionary()


def pen_for(problem: Problem) -> Pen:
    grid, train = problem.pixels, problem.train
    assert grid
    if train not in _pens:
        stride = max(train.X.size // _VALUES_FOR_THE_PEN, 1)
        _pens[train] = Pen.like(grid.images(train.X[::stride]))
    return _pens[train]


def examples(fit: Fit, cell: tuple[int, int] | None = None) -> Examples:
    """The first mistakes, held-out ones if there are any, or the images of a `cell` of the matrix.

    With no mistake to show, an image of each class. For a number, the largest misses.
    """
    known, key = _examples.setdefault(fit.problem.train, {}), (fit.step, fit.decision, cell)
    if fit.index not in known or known[fit.index][0] != key:
        found = _of_classes(fit, cell) if fit.problem.classes else _largest_misses(fit)
        known[fit.index] = key, found
    return known[fit.index][1]


def _of_classes(fit: Fit, cell: tuple[int, int] | None) -> Examples:
    problem, weights = fit.problem, fit.weights
    assert weights is not None
    for points, errors in ((problem.test, fit.test_errors), (problem.train, fit.errors)):
        wanted = MOST_EXAMPLES if cell else min(errors or 0, MOST_EXAMPLES)
        rows, predicted = _search(fit, points, cell, wanted)
        if rows:
            mistaken = not cell or cell[0] != cell[1]
            held_out = points is problem.test
            return Examples(points.X[rows], points.y[rows], np.array(predicted), held_out, mistaken)
    firsts = np.unique(problem.train.y, return_index=True)[1][: 0 if cell else MOST_EXAMPLES]
    X = problem.train.X[firsts]
    return Examples(X, problem.train.y[firsts], fit.decision.predict(weights, X), False, False)


def _search(
    fit: Fit, points: Points, cell: tuple[int, int] | None, wanted: int
) -> tuple[list[int], list[int]]:
    assert fit.weights is not None
    size, rows, said = max(_VALUES_A_BLOCK // fit.problem.dimension, 1), list[int](), list[int]()
    for start in range(0, len(points), size)[:_MOST_BLOCKS]:
        if len(rows) >= wanted:
            break
        y, X = points.y[start : start + size], points.X[start : start + size]
        predicted = fit.decision.predict(fit.weights, X, points.reach)
        found = np.flatnonzero((y == cell[0]) & (predicted == cell[1]) if cell else y != predicted)
        rows += (start + found).tolist()
        said += predicted[found].tolist()
    return rows[:MOST_EXAMPLES], said[:MOST_EXAMPLES]


def _largest_misses(fit: Fit) -> Examples:
    assert fit.weights is not None
    held_out = len(fit.problem.test) > 0
    points = (fit.problem.test if held_out else fit.problem.train).sample
    predicted = scores(fit.weights, points.X)[0]
    rows = np.argsort(-np.abs(points.y - predicted), kind="stable")[:MOST_EXAMPLES]
    return Examples(points.X[rows], points.y[rows], predicted[rows], held_out, True)
