"""What one point costs, as a function of its margin m = y·f(x), beside its two derivatives."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Ints

# Past this, exp gives subnormal numbers, which are a hundred times slower to multiply.
LARGEST_EXPONENT = 500.0


@dataclass(frozen=True)
class Loss:
    value: Callable[[Floats], Floats]
    # The sum of the values, with each slope and curvature: they share most of their work.
    expand: Callable[[Floats], tuple[float, Floats, Floats]]
    steepest_bend: float  # No curvature is larger. For the hinge it only sets a scale.
    drift: float  # How fast the curvature can change with the margin, relative to itself.
    smooth: bool = True


def _squared(m: Floats) -> Floats:
    return (1 - m) ** 2


def _expand_squared(m: Floats) -> tuple[float, Floats, Floats]:
    miss = m - 1
    return float(miss.dot(miss)), 2 * miss, np.full_like(m, 2.0)


def _logistic(m: Floats) -> Floats:
    # log(1 + exp(−m)), in a form that cannot overflow
    value: Floats = np.log1p(_decay(np.abs(m))) - np.minimum(m, 0.0)
    return value


def _expand_logistic(m: Floats) -> tuple[float, Floats, Floats]:
    odds = _decay(np.abs(m))
    likelier = 1 / (1 + odds)
    rarer = odds * likelier
    behind = (m < 0).astype(np.float64)
    # The probability of the wrong class. Selecting with np.where takes five times as long.
    wrong = np.maximum(rarer, likelier * behind)
    return _sum_log1p(odds) - float(m.dot(behind)), -wrong, rarer * likelier


def _hinge(m: Floats) -> Floats:
    return np.maximum(1 - m, 0.0)


def _expand_hinge(m: Floats) -> tuple[float, Floats, Floats]:
    return float(_hinge(m).sum()), np.where(m < 1, -1.0, 0.0), np.zeros_like(m)


def _squared_hinge(m: Floats) -> Floats:
    return _hinge(m) ** 2


def _expand_squared_hinge(m: Floats) -> tuple[float, Floats, Floats]:
    intrusion = _hinge(m)
    return float(intrusion.dot(intrusion)), -2 * intrusion, (m < 1) * np.float64(2)


SQUARED = Loss(_squared, _expand_squared, 2.0, drift=0.0)
LOGISTIC = Loss(_logistic, _expand_logistic, 0.25, drift=1.0)
HINGE = Loss(_hinge, _expand_hinge, 1.0, drift=1e100, smooth=False)
SQUARED_HINGE = Loss(_squared_hinge, _expand_squared_hinge, 2.0, drift=1e100)


def perceptron_loss(m: Floats) -> Floats:
    return np.maximum(-m, 0.0)


def softmax(scores: Floats, y: Ints) -> tuple[float, Floats, Floats]:
    """Σ −log softmax(f)[y], its slope in each score (K, n), and the probabilities (K, n).

    The other classes' share is summed, never taken as 1 − p, so a tiny loss keeps its digits.
    """
    own = (y == np.arange(len(scores), dtype=y.dtype)[:, None]).astype(np.float64)
    behind = scores - np.maximum.reduce(scores)
    shares = np.exp(np.maximum(behind, -LARGEST_EXPONENT))
    mine = shares * own
    slope = shares - mine
    others, my_share = np.add.reduce(slope), np.add.reduce(mine)
    value = _sum_log1p(others + (my_share - 1)) - float(np.vdot(behind, own))
    inverse = 1 / (others + my_share)
    slope -= own * others
    slope *= inverse
    shares *= inverse
    return value, slope, shares


def _sum_log1p(x: Floats) -> float:
    """Σ log(1 + x) for 0 ≤ x < 32. Logarithms are slow, and one serves a whole product."""
    whole = len(x) // 32 * 32
    if whole < 1_000 or x.sum() < 1e-2 * whole:  # 1 + x would round a tiny sum away.
        return float(np.add.reduce(np.log1p(x)))
    return float(
        np.log((1 + x[:whole]).reshape(32, -1).prod(axis=0)).sum() + np.log1p(x[whole:]).sum()
    )


def _decay(x: Floats) -> Floats:
    result: Floats = np.exp(np.maximum(-x, -LARGEST_EXPONENT))
    return result
