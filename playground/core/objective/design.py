"""The design matrix: the points as a solver sees them, each a vector a = (z, 1).

Weights v score a point as v·a. Several rows of weights (K, d+1) give several rows of scores (K, n).
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.core import matrix
from playground.core.arrays import Floats, Ints, blocks, products
from playground.core.data.moments import usable_scale
from playground.core.matrix import Matrix


class Design(ABC):
    @property
    def is_sparse(self) -> bool:
        return False

    @property
    @abstractmethod
    def size(self) -> int:
        """d + 1: the length of a row of weights."""

    @abstractmethod
    def scores(self, v: Floats) -> Floats:
        """v·aᵢ for each point."""

    @abstractmethod
    def sums(self, r: Floats) -> Floats:
        """Σ rᵢ aᵢ: the product with the transpose."""

    @abstractmethod
    def squares(self, r: Floats) -> Floats:
        """Σ rᵢ aᵢ², feature by feature."""

    @abstractmethod
    def moments(self) -> tuple[Floats, Floats]:
        """Each feature's mean, and its standard deviation, which is 0 for a constant one."""

    @abstractmethod
    def point(self, i: int) -> tuple[Ints | slice, Floats]:
        """The places where aᵢ may differ from zero, and its values there."""

    @abstractmethod
    def points(self, rows: Ints | slice) -> Design: ...

    @abstractmethod
    def features(self, kept: Ints) -> Design:
        """Only these, and the 1."""

    @abstractmethod
    def cuts(self, weights: int) -> list[slice]:
        """The points in blocks that take a few milliseconds at most, with so many weights."""

    @property
    @abstractmethod
    def reach(self) -> float:
        """A bound on the size of the values, and at least 1."""

    @property
    @abstractmethod
    def typical(self) -> Floats:
        """The usual size of each feature's values that are not zero, and then 1."""

    @property
    @abstractmethod
    def array(self) -> Floats:
        """(d+1, n), for the methods that need every value written out."""


class ArrayDesign(Design):
    """Every value is written out: a row for each feature of z, then a row of ones."""

    def __init__(self, A: Floats) -> None:
        self._A = A

    @property
    def array(self) -> Floats:
        return self._A

    @property
    def size(self) -> int:
        return len(self._A)

    def scores(self, v: Floats) -> Floats:
        return v @ self._A

    def sums(self, r: Floats) -> Floats:
        return self._A @ r if r.ndim == 1 else products(r, self._A)

    def squares(self, r: Floats) -> Floats:
        return r @ np.square(self._A).T

    def moments(self) -> tuple[Floats, Floats]:
        center = self._A[:-1].mean(axis=1)
        Z = self._A[:-1] - center[:, None]
        return center, np.sqrt((Z * Z).mean(axis=1)) * (Z.max(axis=1) > Z.min(axis=1))

    def point(self, i: int) -> tuple[slice, Floats]:
        return slice(None), self._A[:, i]

    def points(self, rows: Ints | slice) -> ArrayDesign:
        A = self._A
        return ArrayDesign(A[:, rows] if isinstance(rows, slice) else A.take(rows, axis=1))

    def features(self, kept: Ints) -> ArrayDesign:
        return ArrayDesign(self._A[np.append(kept, [-1])])

    def cuts(self, weights: int) -> list[slice]:
        return blocks(self._A.shape[1], weights, budget=49_152, least=512)

    @property
    def reach(self) -> float:
        return matrix.reach_of(self._A[:-1])

    @cached_property
    def typical(self) -> Floats:
        # A median, which an outlier does not change.
        some = np.sort(np.abs(self._A[:, :: self._A.shape[1] // 256 + 1]), axis=1)
        middle = some.shape[1] - 1 - (some > 0).sum(axis=1) // 2
        return usable_scale(some[np.arange(len(some)), middle])


@dataclass(frozen=True, eq=False)
class ImplicitDesign(Design):
    """z = (x − center) × factor is not written out, so X is not copied, and may be sparse.

    The weights are scaled instead, and the center goes into the intercept.
    """

    X: Matrix
    center: Floats | None = None  # None, with no factor, leaves the features as they are.
    factor: Floats | None = None  # 0 for a constant feature.

    @property
    def is_sparse(self) -> bool:
        return matrix.is_sparse(self.X)

    @cached_property
    def size(self) -> int:
        return int(self.X.shape[1]) + 1

    @property
    def array(self) -> Floats:
        """Written out anew each time, so it is for a few of the points."""
        A = np.ones(self.X.shape[::-1] + np.array([1, 0]))
        A[:-1] = matrix.dense(self.X).T
        if self.center is not None and self.factor is not None:
            A[:-1] -= self.center[:, None]
            A[:-1] *= self.factor[:, None]
        return A

    def scores(self, v: Floats) -> Floats:
        w = v[..., :-1] if self.factor is None else v[..., :-1] * self.factor
        b = v.T[-1] if self.center is None else v.T[-1] - w.dot(self.center)
        if not (np.count_nonzero(w.T[:8]) or w.any()):
            return np.repeat(b[..., None], self.X.shape[0], axis=-1)
        result = matrix.times(w, self.X)
        result += b if v.ndim == 1 else b[:, None]
        return result

    def sums(self, r: Floats) -> Floats:
        sums, total = matrix.times(r, self.transpose), np.add.reduce(r, -1, keepdims=True)
        if self.center is not None and self.factor is not None:
            sums -= total * self.center
            sums *= self.factor
        return np.concatenate((sums, total), axis=-1)

    def squares(self, r: Floats) -> Floats:
        total = r.sum(axis=-1)[..., None]
        sums = matrix.times(r, matrix.squared(self.transpose))
        if self.center is not None and self.factor is not None:
            plain = matrix.times(r, self.transpose)
            sums += self.center * (total * self.center - 2 * plain)
            sums = np.maximum(sums, 0.0) * self.factor**2
        return np.concatenate([sums, total], axis=-1)

    def gram(self, r: Floats) -> Floats:
        """Σ rᵢ aᵢ aᵢᵀ, without writing out any zeros of X."""
        assert self.center is not None and self.factor is not None
        inner = matrix.dense(self.transpose @ matrix.scaled_rows(self.X, r))
        plain, edge = matrix.times(r, self.transpose), self.sums(r)
        inner -= np.outer(self.center, plain - edge[-1] * self.center)
        inner -= np.outer(plain, self.center)
        result = np.empty((self.size, self.size))
        np.multiply(inner.T, np.outer(self.factor, self.factor), out=result[:-1, :-1])
        result[-1] = result[:, -1] = edge
        return result

    def moments(self) -> tuple[Floats, Floats]:
        mean, spread = matrix.column_means(self.X), matrix.column_spreads(self.X)
        if self.center is None or self.factor is None:
            return mean, spread
        return (mean - self.center) * self.factor, spread * self.factor

    def point(self, i: int) -> tuple[Ints | slice, Floats]:
        if self.center is None or self.factor is None:
            places, values = matrix.row_entries(self.X, i)
            return np.append(places, [self.size - 1]), np.append(values, 1.0)
        return slice(None), np.append((matrix.dense_row(self.X, i) - self.center) * self.factor, 1)

    def points(self, rows: Ints | slice) -> ImplicitDesign:
        X = matrix.row_range(self.X, rows) if isinstance(rows, slice) else self.X[rows]
        return self if X is self.X else ImplicitDesign(X, self.center, self.factor)

    def features(self, kept: Ints) -> ImplicitDesign:
        center, factor = (None if a is None else a[kept] for a in (self.center, self.factor))
        return ImplicitDesign(self.X[:, kept], center, factor)

    def cuts(self, weights: int) -> list[slice]:
        return matrix.row_blocks(self.X, weights // self.size)

    @cached_property
    def reach(self) -> float:
        if self.center is None or self.factor is None:
            return matrix.reach_of(self.X)
        return max(float(((matrix.reach_of(self.X) + np.abs(self.center)) * self.factor).max()), 1)

    @cached_property
    def typical(self) -> Floats:
        if self.factor is not None:
            return np.ones(self.size)
        low, high = matrix.column_ranges(self.points(self.cuts(self.size)[0]).X)
        return np.append(usable_scale(np.minimum(np.maximum(high, -low), 1.0)), 1.0)

    @cached_property
    def transpose(self) -> Matrix:
        return matrix.transposed(self.X)
