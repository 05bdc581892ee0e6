"""The values of C or alpha that a sweep tries unless it is given some."""

from math import ceil, floor, log10

import numpy as np

from playground.core.data.moments import moments, near_origin
from playground.core.data.problem import Problem
from playground.core.data.target import TargetKind
from playground.core.models.model import SLIDER_RANGE, TYPED_RANGE, Model
from playground.core.task import finish

# Round numbers, evenly spread over a power of ten.
_FINE = (1, 1.1, 1.25, 1.4, 1.6, 1.8, 2, 2.2, 2.5, 2.8, 3.2, 3.6, 4, 4.5, 5, 5.6, 6.3, 7, 8, 9)
_COARSE = (1, 2, 5)
_MOST_VALUES = 100


def _round_values(low: float, high: float, digits: tuple[float, ...]) -> tuple[float, ...]:
    """From the last one at or below `low` to the first at or above `high`."""
    powers = range(floor(log10(low)) - 1, ceil(log10(high)) + 2)
    values = [float(f"{digit}e{power}") for power in powers for digit in digits]
    first, last = max(v for v in values if v <= low), min(v for v in values if v >= high)
    return tuple(v for v in values if first <= v <= last)


GRID = _round_values(*SLIDER_RANGE, _COARSE)


def default_values(problem: Problem, model: Model) -> tuple[float, ...]:
    """Ascending. For a number they follow the data's units, from no effect to weights of zero."""
    if problem.kind is not TargetKind.NUMBER or not problem.ready:
        return GRID
    n, some = len(problem.train), problem.train.sample
    X, _, mean, spread = finish(near_origin(some.X))
    (center,), (y_spread,) = moments(some.y[:, None])
    varies, z = spread > 0, (some.y - center) / y_spread
    if not (varies.any() and z.any()):
        return GRID
    sizes = np.ones(varies.sum()) if model.standardize else spread[varies]
    if model.penalty != "l1":
        # Ridge halves the weight of a lone feature at α = n σ².
        return _within_limits(1e-6 * n * sizes.min() ** 2, 100 * n * sizes.max() ** 2, _COARSE)
    # The lasso's last weight reaches zero at the largest covariance of a feature with y.
    doubt = 4 / len(some) ** 0.5 if len(some) < n else 1e-9
    correlations = np.abs(X.T @ z - mean * z.sum())[varies] / spread[varies] / len(some) + doubt
    high = float((correlations * sizes).max() * y_spread)
    # With more features than points, a smaller α only fits the noise, and takes long to do so.
    wide = problem.features.is_sparse and problem.dimension > n
    low = high / 200 if wide else 5e-4 * min(high, sizes.min() * y_spread)
    grids = (_within_limits(low, high, digits) for digits in (_FINE, _FINE[::2], _COARSE))
    return next(grid for grid in grids if len(grid) <= _MOST_VALUES)


def _within_limits(low: float, high: float, digits: tuple[float, ...]) -> tuple[float, ...]:
    least, most = TYPED_RANGE
    low = min(max(low, least), most / 1e3)
    return _round_values(low, min(max(high, 1e3 * low), most), digits)
