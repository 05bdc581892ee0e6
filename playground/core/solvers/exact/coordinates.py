"""The coordinates that a solver works in, and the way back to the data's units.

Features are centered and scaled, with the scale carried into the penalty, so that their units do
no harm and the objective stays the same.
"""

from collections.abc import Callable, Generator
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from playground.core.arrays import EPSILON, Floats, blocks
from playground.core.data.constant_columns import without_rounding
from playground.core.data.moments import moments, near_origin, usable_scale
from playground.core.matrix import Matrix, is_sparse
from playground.core.objective.design import ArrayDesign, Design, ImplicitDesign
from playground.core.solvers.exact.target_units import TargetUnits


@dataclass(frozen=True, eq=False)
class Coordinates:
    """The points as z = (x − center) / scale. Weights v score a point as v·(z, 1)."""

    X: Matrix  # (n, d) in the data's units
    design: Design
    center: Floats
    scale: Floats
    unit: Floats  # The penalty is on w × unit: the standard deviation if standardized, else 1.
    # Where the axes are turned, it has basis·z instead of z, and `back` undoes that for weights.
    basis: Floats | None = None
    back: Floats | None = None
    target: TargetUnits = field(default_factory=TargetUnits)  # Those of the scores.

    @property
    def A(self) -> Floats:
        """(d+1, n), for the methods that need every value written out."""
        return self.design.array

    def to_data(self, v: Floats) -> Floats:
        weights = v * self.target.scale
        if self.basis is not None:
            weights[..., :-1] = weights[..., :-1] @ self.basis
        weights[..., :-1] /= self.scale
        weights[..., -1] -= weights[..., :-1] @ self.center
        if self.target.center:
            weights[..., -1] += self.target.center
        return weights

    def from_data(self, weights: Floats) -> Floats:
        v = weights.copy()
        v[..., -1] -= self.target.center
        v[..., -1] += weights[..., :-1] @ self.center
        v[..., :-1] *= self.scale
        if self.back is not None:
            mean = (self.X.mean(axis=0) - self.center) / self.scale
            at_mean = v[..., -1] + v[..., :-1] @ mean
            v[..., :-1] = v[..., :-1] @ self.back
            v[..., -1] = at_mean - v[..., :-1] @ self.mean
        return v / self.target.scale

    def rounding(self, v: Floats) -> float:
        """How far rounding may move a score that is worked out in the data's units, if |z| ≤ 1."""
        w = v[:-1] if self.basis is None else v[:-1] @ self.basis
        return EPSILON * float(np.abs(w) @ (1 + np.abs(self.center) / self.scale) + abs(v[-1]))

    @cached_property
    def stretch(self) -> Floats:
        """What one unit of each weight in v amounts to in the penalty."""
        stretch = self.unit / self.scale
        if self.basis is None:
            return stretch
        lengths: Floats = np.linalg.norm(self.basis * stretch, axis=1)
        return np.where(lengths > 0, lengths, lengths.max())

    @cached_property
    def mean(self) -> Floats:
        return self.design.moments()[0]


def given_coordinates(X: Matrix, standardize: bool) -> Generator[None, None, Coordinates]:
    """The features as the user chose them. A rate that was typed applies to these."""
    if standardize:
        return (yield from standardized_coordinates(X, standardize))
    n, d = X.shape
    if is_sparse(X):
        return Coordinates(X, ImplicitDesign(X), np.zeros(d), np.ones(d), np.ones(d))
    A = np.ones((d + 1, n))
    for block in blocks(d, n):
        A[block] = X.T[block]
        yield None
    return Coordinates(X, ArrayDesign(A), np.zeros(d), np.ones(d), np.ones(d))


def standardized_coordinates(
    X: Matrix, standardize: bool, least: float = 0.0
) -> Generator[None, None, Coordinates]:
    """Mean 0 and deviation 1, but with no scale under `least` of the penalty's unit."""
    if is_sparse(X):
        return implicit_coordinates(X, standardize, least)

    def measure(columns: Floats, unit: Floats) -> tuple[Floats, Floats]:
        mean, spread = moments(columns)
        return mean, np.maximum(spread, least * unit)

    return _centered_and_scaled(X, standardize, measure)


def implicit_coordinates(
    X: Matrix, standardize: bool, least: float = 0.0
) -> Generator[None, None, Coordinates]:
    """The same without a copy of X."""
    near, offset, mean, spread = yield from near_origin(X)
    unit = usable_scale(spread) if standardize else np.ones(len(spread))
    scale = np.maximum(usable_scale(spread), least * unit)
    design = ImplicitDesign(near, mean, (spread > 0) / scale)
    return Coordinates(X, design, offset + mean, scale, unit)


def scaled_coordinates(X: Floats, standardize: bool) -> Generator[None, None, Coordinates]:
    """Centered, with |z| ≤ 1."""

    def measure(columns: Floats, unit: Floats) -> tuple[Floats, Floats]:
        # A median, since one wild value would drag a mean away from all the other points.
        some = np.sort(columns.T[:, :: len(columns) // 64 + 1], axis=1)
        center = some[:, some.shape[1] // 2]
        reach = np.maximum(columns.max(axis=0) - center, center - columns.min(axis=0))
        return center, usable_scale(reach)

    return _centered_and_scaled(X, standardize, measure)


def _centered_and_scaled(
    X: Floats, standardize: bool, measure: Callable[[Floats, Floats], tuple[Floats, Floats]]
) -> Generator[None, None, Coordinates]:
    """The penalty carries the scale, so the problem stays the same unless `standardize` is set."""
    n, d = X.shape
    center, scale, unit = np.empty(d), np.empty(d), np.ones(d)
    A = np.empty((d + 1, n))
    A[-1] = 1
    for block in blocks(d, n):
        columns = without_rounding(X[:, block])
        if standardize:
            unit[block] = moments(columns)[1]
        center[block], scale[block] = measure(columns, unit[block])
        np.subtract(columns.T, center[block, None], out=A[block])
        A[block] /= scale[block, None]
        yield None
    return Coordinates(X, ArrayDesign(A), center, scale, unit)
