"""How well a number is predicted: the mean squared error, its root, and R²."""

import math
from collections.abc import Generator
from weakref import WeakKeyDictionary

import numpy as np

from playground.core.arrays import EPSILON, Floats, blocks
from playground.core.data.constant_columns import without_rounding
from playground.core.data.problem import Points
from playground.core.matrix import Matrix, row_range, row_width

LARGEST_ERROR = 1e280  # Stands in for one that overflows.

# R² is read at every frame, and the points seldom change.
_VARIANCES: WeakKeyDictionary[Points, float] = WeakKeyDictionary()


def residuals(weights: Floats, X: Matrix, y: Floats) -> Floats:
    """y − f(x) for each point, under the weights (1, d+1)."""
    result: Floats = y - weights[0, -1]
    result -= X @ weights[0, :-1]
    return result


def mean_squared_error(weights: Floats, points: Points) -> Generator[None, None, float | None]:
    """None without points. A fit that misses by rounding alone is exact, and has 0."""
    if not len(points):
        return None
    total = 0.0
    for cut in blocks(len(points), row_width(points.X) + 1, budget=65_536):
        if cut.start:
            yield None
        with np.errstate(over="ignore", invalid="ignore"):
            misses = residuals(weights, row_range(points.X, cut), points.y[cut])
            total += float(misses.dot(misses))
    if not total < LARGEST_ERROR:
        return LARGEST_ERROR
    some = abs(points.X[:: len(points) // 64 + 1])
    terms = float((some @ np.abs(weights[0, :-1])).max() + abs(weights[0, -1]))
    mse = total / len(points)
    return mse if math.sqrt(mse) > 8 * EPSILON * terms else 0.0


def rms_error(mse: float | None) -> float | None:
    return None if mse is None else math.sqrt(mse)


def r_squared(mse: float | None, points: Points) -> float | None:
    """1 − mse / the variance of these points' own targets. None if those are constant."""
    if mse is None or not (variance := target_variance(points)):
        return None
    return max(1 - mse / variance, -LARGEST_ERROR)


def target_variance(points: Points) -> float:
    """0 for no points, and for values that differ by rounding alone."""
    if points not in _VARIANCES:
        y = without_rounding(points.y[:, None])
        _VARIANCES[points] = float((y - y[0]).var()) if len(y) else 0.0
    return _VARIANCES[points]
