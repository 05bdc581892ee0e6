"""The coordinates that a solver works in, and the way back to the data's units."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.core.arrays import Floats

EPSILON = float(np.finfo(np.float64).eps)
# Dividing by less would let the square of a weight overflow.
SMALLEST_SCALE = 1e-50


@dataclass(frozen=True, eq=False)
class Space:
    """The points as z = (x − center) / scale. Weights v score a point as v·(z, 1)."""

    X: Floats  # (n, d) in the data's units
    A: Floats  # (d+1, n): a row for each feature of z, then a row of ones
    center: Floats
    scale: Floats
    unit: Floats  # The penalty is on w × unit: the standard deviation if standardized, else 1.

    def to_data(self, v: Floats) -> Floats:
        weights = v.copy()
        weights[..., :-1] /= self.scale
        weights[..., -1] -= weights[..., :-1] @ self.center
        return weights

    def from_data(self, weights: Floats) -> Floats:
        v = weights.copy()
        v[..., -1] += weights[..., :-1] @ self.center
        v[..., :-1] *= self.scale
        return v

    def rounding(self, v: Floats) -> float:
        """How far rounding may move a score that is worked out in the data's units, if |z| ≤ 1."""
        return EPSILON * float(np.abs(v[:-1]) @ (1 + np.abs(self.center) / self.scale) + abs(v[-1]))

    @cached_property
    def mean(self) -> Floats:
        mean: Floats = self.A[:-1].sum(axis=1) / self.A.shape[1]
        return mean


def given_space(X: Floats, standardize: bool) -> Generator[None, None, Space]:
    """The features as the user chose them. The textbook methods work here."""
    n, d = X.shape
    center, scale = np.zeros(d), np.ones(d)
    A = np.empty((d + 1, n))
    A[-1] = 1
    for block in blocks(d, n):
        if standardize:
            center[block], scale[block] = moments(X[:, block])
        np.subtract(X.T[block], center[block, None], out=A[block])
        A[block] /= scale[block, None]
        yield None
    return Space(X, A, center, scale, scale)


def scaled_space(X: Floats, standardize: bool) -> Generator[None, None, Space]:
    """Centered, with |z| ≤ 1. The penalty carries the scale, so the problem stays the same."""
    n, d = X.shape
    center, scale, unit = np.empty(d), np.empty(d), np.ones(d)
    A = np.empty((d + 1, n))
    A[-1] = 1
    for block in blocks(d, n):
        # A median, since one wild value would drag a mean away from all the other points.
        some = np.sort(X.T[block, :: n // 64 + 1], axis=1)
        center[block] = some[:, some.shape[1] // 2]
        z = np.subtract(X.T[block], center[block, None], out=A[block])
        scale[block] = _usable(np.maximum(z.max(axis=1), -z.min(axis=1)))
        z /= scale[block, None]
        if standardize:
            unit[block] = moments(X[:, block])[1]
        yield None
    return Space(X, A, center, scale, unit)


def moments(X: Floats) -> tuple[Floats, Floats]:
    """Each column's mean and population standard deviation, which is 1 for a constant column."""
    # Measuring from the first row makes a constant column exactly zero.
    shifted = X - X[0]
    mean = shifted.sum(axis=0) / len(X)
    shifted -= mean
    return X[0] + mean, _usable(np.sqrt(np.einsum("ij,ij->j", shifted, shifted) / len(X)))


def blocks(count: int, cost: int, budget: int = 1_000_000, least: int = 1) -> list[slice]:
    """Cut `count` items of `cost` values each into slices of about `budget` values."""
    size = max(budget // cost, least)
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]


def _usable(scale: Floats) -> Floats:
    return np.where(scale > 0, np.maximum(scale, SMALLEST_SCALE), 1.0)
