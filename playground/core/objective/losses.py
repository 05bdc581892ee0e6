"""What one point costs, from its target y and its score f, beside the two derivatives in f.

Each loss also states its traits. The solvers ask for those, and never for which loss it is.
"""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import ClassVar

import numpy as np

from playground.core.arrays import Floats, Ints, Targets

# Past this, exp gives subnormal numbers, which are a hundred times slower to multiply.
LARGEST_EXPONENT = 500.0
LARGEST_LAG = 20.0  # A product of 32 times exp of this is still a number.
_NEAR_SCORES = np.arange(-128.0, 129) / 16
LARGEST_LOSS = 1e280  # Stands in for one that overflows.


class Loss(ABC):
    """A convex loss. For two classes, y is ±1."""

    name: ClassVar[str]
    formula: ClassVar[str]  # As the window prints it.
    has_kink: ClassVar[bool] = False  # The slope jumps, so Newton's method and SAG do not apply.
    zero_beyond_margin: ClassVar[bool] = False  # A point with y·f ≥ 1 costs nothing.
    # A bound on the third derivative, relative to the second. Knowing one saves Newton some checks.
    curvature_change: ClassVar[float] = 1e100

    @property
    @abstractmethod
    def may_lack_optimum(self) -> bool:
        """Whether it keeps falling as y·f grows, so that without a penalty larger weights gain."""

    @abstractmethod
    def value(self, y: Targets, f: Floats) -> Floats: ...

    @abstractmethod
    def slope(self, y: Targets, f: Floats) -> Floats: ...

    @abstractmethod
    def curvature(self, y: Targets, f: Floats) -> Floats: ...

    def expand(self, y: Targets, f: Floats) -> tuple[float, Floats, Floats]:
        """The sum of the values, with each slope and curvature. A loss may share their work."""
        return float(self.value(y, f).sum()), self.slope(y, f), self.curvature(y, f)

    def weighted(self, y: Targets, f: Floats, s: Floats | None) -> tuple[float, Floats, Floats]:
        """The same, with each point counted s times."""
        total, slope, curvature = self.expand(y, f)
        if s is None:
            return total, slope, curvature
        return float(self.value(y, f).dot(s)), slope * s, curvature * s

    def finite_value(self, y: Targets, f: Floats) -> Floats:
        """For weights that no solver has vetted, such as those of the user's own line."""
        with np.errstate(over="ignore"):
            return np.minimum(self.value(y, f), LARGEST_LOSS)

    @property
    def is_quadratic(self) -> bool:
        return self.curvature_change == 0

    @cached_property
    def steepens(self) -> bool:
        """Whether it curves ever more sharply on the wrong side, so that no one rate is safe."""
        return self._sharpest(np.array([-10.0])) > self._sharpest(_NEAR_SCORES)

    @cached_property
    def typical_curvature(self) -> float:
        """The largest, or else that at the boundary. For a kink it is only a scale."""
        return self._sharpest(np.zeros(1) if self.steepens else _NEAR_SCORES) or 1.0

    def _sharpest(self, f: Floats) -> float:
        return float(self.curvature(np.ones_like(f), f).max())


class Squared(Loss):
    name = "squared loss"
    formula = "(y − f(x))²"
    may_lack_optimum = False
    curvature_change = 0.0

    def value(self, y: Targets, f: Floats) -> Floats:
        return np.square(f - y)

    def slope(self, y: Targets, f: Floats) -> Floats:
        return 2 * (f - y)

    def curvature(self, y: Targets, f: Floats) -> Floats:
        return np.full_like(f, 2.0)


class Logistic(Loss):
    name = "logistic loss"
    formula = "log(1 + exp(−y f(x)))"
    may_lack_optimum = True
    curvature_change = 1.0

    def value(self, y: Targets, f: Floats) -> Floats:
        # In a form that cannot overflow.
        return np.log1p(_decay(np.abs(f))) - np.minimum(y * f, 0.0)

    def slope(self, y: Targets, f: Floats) -> Floats:
        return self.expand(y, f)[1]

    def curvature(self, y: Targets, f: Floats) -> Floats:
        return self.expand(y, f)[2]

    def expand(self, y: Targets, f: Floats) -> tuple[float, Floats, Floats]:
        margin = y * f
        if np.minimum.reduce(margin, None, initial=0) > -LARGEST_LAG:
            # The usual case takes half the work: the odds of the wrong class cannot overflow.
            odds = _decay(margin)
            total, right = _sum_log1p(odds), 1 / (1 + odds)
            odds *= right
            right *= odds
            odds *= y
            return total, np.negative(odds, out=odds), right
        odds = _decay(np.abs(f))
        likelier = 1 / (1 + odds)
        rarer = odds * likelier
        behind = (margin < 0).astype(np.float64)
        # The probability of the wrong class. Selecting with np.where takes five times as long.
        wrong = np.maximum(rarer, likelier * behind)
        return _sum_log1p(odds) - float(margin.dot(behind)), -wrong * y, rarer * likelier


class Hinge(Loss):
    name = "hinge loss"
    formula = "max(0, 1 − y f(x))"
    may_lack_optimum = False
    has_kink = True
    zero_beyond_margin = True

    def value(self, y: Targets, f: Floats) -> Floats:
        return _slack(y, f)

    def slope(self, y: Targets, f: Floats) -> Floats:
        return np.where(y * f < 1, -1.0 * y, 0.0)

    def curvature(self, y: Targets, f: Floats) -> Floats:
        return np.zeros_like(f)


class SquaredHinge(Loss):
    name = "squared hinge"
    formula = "max(0, 1 − y f(x))²"
    may_lack_optimum = False
    zero_beyond_margin = True

    def value(self, y: Targets, f: Floats) -> Floats:
        return np.square(_slack(y, f))

    def slope(self, y: Targets, f: Floats) -> Floats:
        return self.expand(y, f)[1]

    def curvature(self, y: Targets, f: Floats) -> Floats:
        return self.expand(y, f)[2]

    def expand(self, y: Targets, f: Floats) -> tuple[float, Floats, Floats]:
        slack = _slack(y, f)
        return float(slack.dot(slack)), -2 * slack * y, (slack > 0) * np.float64(2)


class RoundedHinge(Loss):
    """The hinge with a parabola in place of its corner, for y·f from 1 − 1/sharpness to 1."""

    name = "rounded hinge"
    formula = "about max(0, 1 − y f(x))"
    may_lack_optimum = False
    zero_beyond_margin = True

    def __init__(self, sharpness: float) -> None:
        self.sharpness = sharpness

    def value(self, y: Targets, f: Floats) -> Floats:
        slack = _slack(y, f)
        pull = np.minimum(self.sharpness * slack, 1.0)
        return pull * (slack - pull / (2 * self.sharpness))

    def slope(self, y: Targets, f: Floats) -> Floats:
        return -y * np.minimum(self.sharpness * _slack(y, f), 1.0)

    def curvature(self, y: Targets, f: Floats) -> Floats:
        pull = self.sharpness * (1 - y * f)
        return ((pull > 0) & (pull <= 1)) * np.float64(self.sharpness)


class PerceptronLoss(Loss):
    """The perceptron's update is a step of SGD on this."""

    name = "perceptron loss"
    formula = "max(0, −y f(x))"
    may_lack_optimum = False
    has_kink = True

    def value(self, y: Targets, f: Floats) -> Floats:
        return np.maximum(-y * f, 0.0)

    def slope(self, y: Targets, f: Floats) -> Floats:
        return np.where(y * f <= 0, -1.0 * y, 0.0)

    def curvature(self, y: Targets, f: Floats) -> Floats:
        return np.zeros_like(f)


LOGISTIC = Logistic()  # What the textbook solvers minimize unless told otherwise.


def _slack(y: Targets, f: Floats) -> Floats:
    return np.maximum(1 - y * f, 0.0)


def softmax(scores: Floats, y: Ints, s: Floats | None = None) -> tuple[float, Floats, Floats]:
    """Σ −s log softmax(f)[y], its slope in each score (K, n), and the probabilities (K, n).

    The other classes' share is summed, never taken as 1 − p, so a tiny loss keeps its digits.
    """
    own = (y == np.arange(len(scores), dtype=y.dtype)[:, None]).astype(np.float64)
    behind = scores - np.maximum.reduce(scores)
    shares = np.exp(np.maximum(behind, -LARGEST_EXPONENT))
    mine = shares * own
    slope = shares - mine
    others, my_share = np.add.reduce(slope), np.add.reduce(mine)
    if s is None:
        value = _sum_log1p(others + (my_share - 1)) - float(np.vdot(behind, own))
    else:
        value = float(s.dot(np.log1p(others + (my_share - 1)) - np.add.reduce(behind * own)))
    inverse = 1 / (others + my_share)
    slope -= own * others
    slope *= inverse if s is None else inverse * s
    shares *= inverse
    return value, slope, shares


def _sum_log1p(x: Floats) -> float:
    """Σ log(1 + x) for 0 ≤ x < 1e9. Logarithms are slow, and one serves a whole product."""
    whole = len(x) // 32 * 32
    if whole < 1_000 or x.sum() < 1e-2 * whole:  # 1 + x would round a tiny sum away.
        return float(np.add.reduce(np.log1p(x)))
    return float(
        np.log((1 + x[:whole]).reshape(32, -1).prod(axis=0)).sum() + np.log1p(x[whole:]).sum()
    )


def _decay(x: Floats) -> Floats:
    result: Floats = np.negative(x, dtype=np.float64)
    return np.exp(np.maximum(result, -LARGEST_EXPONENT, out=result), out=result)
