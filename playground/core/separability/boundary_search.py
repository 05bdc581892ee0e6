"""Searches that only ever multiply X by a vector, and so suit wide and sparse data.

Both minimize a squared hinge. They only propose: what they return has been checked.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.matrix import Matrix, column_means, is_sparse, with_values
from playground.core.separability.arithmetic import FLOATS, ROUNDING
from playground.core.separability.certificates import TwoClasses, short_of
from playground.core.separability.hull_search import UNDECIDED, WIDTH_TOLERANCE, Verdict, by_side
from playground.core.separability.work import ELEMENT, ROUND, Work, one_pass

SEPARABLE = replace(UNDECIDED, separable=True)  # Proved, but the widest gap is yet to be found.

_MEMORY = 8  # The steps that L-BFGS remembers.
_MOST_STEPS = 5_000  # Of one minimization.
_MOST_ROUNDS = 60  # Of multipliers.
_SAMPLE = 200  # Dense rows that tell the features' scales.


@dataclass(frozen=True, eq=False)
class _Step:
    weights: Floats  # (d+1,) of the centered features
    scores: Floats
    shortfalls: Floats  # How far each point's y·f(x) is below its target, or zero.
    slope: float  # The length of the gradient, in even scales.


class _SquaredHinge:
    """½ Σ max(0, tᵢ − yᵢ f(xᵢ))² + ½ ridge ‖w‖², by L-BFGS with exact line searches."""

    def __init__(self, classes: TwoClasses) -> None:
        self.X, self.y = classes.X, 2.0 * classes.positive - 1
        self.center, self.variance = _moments(self.X)
        n, d = self.X.shape
        self.step_work = 2 * one_pass(self.X) + ELEMENT * (30 * n + 8 * _MEMORY * d) + 2 * ROUND

    def steps(self, weights: Floats, targets: Floats, ridge: float) -> Iterator[_Step]:
        """From `weights` on, until rounding lets it gain no more."""
        ridges = np.append(np.full(len(self.center), ridge), 0)
        curvature = len(self.y) * np.append(self.variance, 1) + ridges
        scale = 1 / np.where(curvature > 1e-280, curvature, np.inf)
        memory: deque[tuple[Floats, Floats, float]] = deque(maxlen=_MEMORY)
        scores, move, previous = self._scores(weights), None, weights
        while True:
            room = targets - self.y * scores
            shortfalls = np.maximum(room, 0)
            pull = self.y * shortfalls
            total = pull.sum()
            gradient = ridges * weights - np.append(pull @ self.X - total * self.center, total)
            yield _Step(weights, scores, shortfalls, float(np.sqrt(gradient**2 @ scale)))
            if move is not None and (bend := move @ (gradient - previous)) > 0:
                memory.append((move, gradient - previous, bend))
            direction = -_newton_like(gradient, memory, scale)
            change, pushed = self._scores(direction), ridges * direction
            length = _best_length(room, self.y * change, pushed @ weights, pushed @ direction)
            if not 0 < length < np.inf:
                return
            move, previous = length * direction, gradient
            weights, scores = weights + move, scores + length * change

    def boundary(self, step: _Step) -> Floats | None:
        """Weights under which the closest points score ±1, if this direction parts the classes."""
        low, high = step.scores[self.y < 0].max(), step.scores[self.y > 0].min()
        if not high > low:
            return None
        w, b = step.weights[:-1], step.weights[-1]
        weights: Floats = np.append(w, b - w @ self.center - (low + high) / 2) * (2 / (high - low))
        return weights

    def _scores(self, weights: Floats) -> Floats:
        scores: Floats = self.X @ weights[:-1] + (weights[-1] - self.center @ weights[:-1])
        return scores


def any_boundary(classes: TwoClasses) -> Work[Verdict | Ints]:
    """SEPARABLE, or else the rows that the best try leaves too close to the other class."""
    return FLOATS.run(_any_boundary(classes))


def _any_boundary(classes: TwoClasses) -> Work[Verdict | Ints]:
    yield 4 * one_pass(classes.X) if is_sparse(classes.X) else ROUND
    hinge, (n, d) = _SquaredHinge(classes), classes.X.shape
    yield hinge.step_work
    for step in islice(hinge.steps(np.zeros(d + 1), np.ones(n), 0), _MOST_STEPS):
        weights = hinge.boundary(step)
        if weights is not None:
            if not len((yield from short_of(classes, weights, 0, 1))):
                return SEPARABLE
            break
        if step.slope < 1e-7:
            break
        yield hinge.step_work
    return np.flatnonzero(step.shortfalls > 1e-3)


def widest_gap(classes: TwoClasses) -> Work[Verdict]:
    """For classes that are known to be separable. The width stays unknown if floats miss it."""
    return FLOATS.run(_widest_gap(classes))


def _widest_gap(classes: TwoClasses) -> Work[Verdict]:
    """The method of multipliers: each point's target is raised by what it last fell short."""
    yield 4 * one_pass(classes.X)
    hinge, (n, d) = _SquaredHinge(classes), classes.X.shape
    weights, raised = np.zeros(d + 1), np.zeros(n)
    ridge, miss = float(hinge.variance.sum()) / 10, 1.0
    for _ in range(_MOST_ROUNDS):
        yield hinge.step_work
        for step in islice(hinge.steps(weights, 1 + raised, ridge), _MOST_STEPS):
            if step.slope <= max(1e-3 * np.linalg.norm(step.shortfalls - raised), 1e-14):
                break
            yield hinge.step_work
        boundary = hinge.boundary(step)
        if boundary is not None and (found := (yield from _bracketed(classes, boundary, step))):
            return found
        before, miss = miss, float(np.abs(step.shortfalls - raised).max())
        factor = 0.2 if miss > before / 4 else 1
        weights, raised, ridge = step.weights, factor * step.shortfalls, factor * ridge
    return replace(SEPARABLE, cut_short=False)


def _bracketed(classes: TwoClasses, boundary: Floats, step: _Step) -> Work[Verdict | None]:
    """No gap is wider than two mixes are apart, and the widest is no narrower than a boundary's."""
    X, positive, shortfalls = classes.X, classes.positive, step.shortfalls
    yield 4 * one_pass(X)
    shares = shortfalls / np.where(positive, shortfalls @ positive, shortfalls @ ~positive)
    blur = 4 * (np.count_nonzero(shares) + 8) * ROUNDING * (shares @ abs(X))
    most = np.linalg.norm(np.abs(np.where(positive, shares, -shares) @ X) + blur)
    width = float(2 / np.linalg.norm(boundary[:-1]))
    if not most <= width * (1 + WIDTH_TOLERANCE / 2):
        return None
    if len((yield from short_of(classes, boundary, 1 - WIDTH_TOLERANCE / 2, 1))):
        return None
    rows, parts = by_side(classes, np.arange(len(shares)), shares)
    return replace(SEPARABLE, width=width, rows=rows, shares=parts, cut_short=False)


def _moments(X: Matrix) -> tuple[Floats, Floats]:
    """Each feature's mean and variance, roughly: they only steer the search."""
    if isinstance(X, np.ndarray):
        sample = X[:: max(1, len(X) // _SAMPLE)]
        variance = sample.var(axis=0)
        varies = np.ptp(sample, axis=0) > 0
        return sample.mean(axis=0), np.where(varies, variance, variance.mean())
    mean = column_means(X)
    squares = column_means(with_values(X, X.data**2))
    return mean, np.maximum(squares - mean**2, 1e-12 * squares)


def _newton_like(
    gradient: Floats, memory: deque[tuple[Floats, Floats, float]], scale: Floats
) -> Floats:
    """The gradient times L-BFGS's estimate of the inverse Hessian."""
    vector, parts = gradient.copy(), []
    for move, turn, bend in reversed(memory):
        parts.append(move @ vector / bend)
        vector -= parts[-1] * turn
    vector *= scale * (memory[-1][2] / (memory[-1][1] ** 2 @ scale) if memory else 1)
    for move, turn, bend in memory:
        vector += (parts.pop() - turn @ vector / bend) * move
    return vector


def _best_length(room: Floats, gain: Floats, slope: float, bend: float) -> float:
    """The t that minimizes ½ Σ max(0, room − t gain)² + slope t + ½ bend t², by Newton's method."""
    length, low, high = 0.0, 0.0, np.inf
    for _ in range(20):
        left = room - length * gain
        active = gain * (left > 0)
        derivative = slope + bend * length - active @ left
        move = float(-derivative / (bend + active @ active))
        if not abs(move) > 1e-3 * length:
            break
        low, high = (length, high) if derivative < 0 else (low, length)
        length = length + move if low < length + move < high else (low + high) / 2
    return length
