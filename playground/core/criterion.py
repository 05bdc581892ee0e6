"""What a solver minimizes:  Σⱼ (l1ⱼ|vⱼ| + ½ l2ⱼ vⱼ²) + C Σᵢ loss(point i).

The weights v are one flat vector. Sums over the points go block by block, which keeps the work in
the processor's cache and the memory small, and lets a long sum be canceled.
"""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Floats, Ints
from playground.core.losses import Loss, softmax
from playground.core.space import blocks, products

Labels = NDArray[Any]


class Expansion(NamedTuple):
    """The criterion near some weights. The derivatives leave out the L1 term, which has none."""

    value: float
    gradient: Floats
    hessian: Floats


@dataclass(frozen=True, eq=False)
class Criterion:
    """Two classes, y = ±1, and a loss of the margin."""

    A: Floats  # (d+1, n)
    y: Labels  # (n,)
    loss: Loss
    C: float
    l1: Floats  # One for each weight; zero for an intercept.
    l2: Floats

    @cached_property
    def sparse(self) -> bool:
        return bool(self.l1.any())

    @cached_property
    def parts(self) -> list[tuple[Floats, Labels]]:
        cuts = blocks(len(self.y), len(self.l2), budget=49_152, least=512)
        return [(self.A[:, cut], self.y[cut]) for cut in cuts]

    @property
    def steepest_bend(self) -> float:
        return self.loss.steepest_bend

    def on(self, rows: Ints) -> Self:
        """The criterion as estimated from some of the points."""
        C = self.C * len(self.y) / len(rows)
        return replace(self, A=self.A.take(rows, axis=1), y=self.y[rows], C=C)

    def penalty(self, v: Floats) -> float:
        return float(self.l1.dot(np.abs(v)) if self.sparse else self.l2.dot(v * v) / 2)

    def l1_rise(self, v: Floats, step: Floats) -> float:
        return float(self.l1.dot(np.abs(v + step) - np.abs(v))) if self.sparse else 0.0

    def value(self, v: Floats) -> Generator[None, None, float]:
        total = 0.0
        for A, y in self.parts:
            total += self._value(v, A, y)
            yield None
        return self.penalty(v) + self.C * total

    def slope(self, v: Floats) -> Generator[None, None, tuple[float, Floats]]:
        """The value and the gradient."""
        total, gradient = 0.0, np.zeros(len(v))
        for A, y in self.parts:
            value, part = self.loss_and_gradient(v, A, y)
            total += value
            gradient += part
            yield None
        return self.penalty(v) + self.C * total, self.C * gradient + self.l2 * v

    def expand(self, v: Floats) -> Generator[None, None, Expansion]:
        total, gradient, hessian = self._expand(v, *self.parts[0])
        for A, y in self.parts[1:]:
            yield None
            part = self._expand(v, A, y)
            total += part[0]
            gradient += part[1]
            hessian += part[2]
        hessian *= self.C
        hessian.reshape(-1)[:: len(v) + 1] += self.l2
        return Expansion(self.penalty(v) + self.C * total, self.C * gradient + self.l2 * v, hessian)

    def along(self, v: Floats, step: Floats) -> Generator[None, None, tuple[float, float]]:
        """The slope and the curvature at v, in the direction of `step`."""
        slope = bend = 0.0
        for A, y in self.parts:
            part = self._along(v, step, A, y)
            slope += part[0]
            bend += part[1]
            yield None
        pull = self.l2 * step
        return self.C * slope + float(pull.dot(v)), self.C * bend + float(pull.dot(step))

    def canonical(self, v: Floats) -> Floats:
        """The plainest of the weights that make the same predictions."""
        return v

    def loss_and_gradient(self, v: Floats, A: Floats, y: Labels) -> tuple[float, Floats]:
        value, slope, _ = self.loss.expand((v @ A) * y)
        return value, A @ (slope * y)

    def _value(self, v: Floats, A: Floats, y: Labels) -> float:
        return float(self.loss.value((v @ A) * y).sum())

    def _expand(self, v: Floats, A: Floats, y: Labels) -> tuple[float, Floats, Floats]:
        value, slope, bend = self.loss.expand((v @ A) * y)
        return value, A @ (slope * y), products(A * bend, A)

    def _along(self, v: Floats, step: Floats, A: Floats, y: Labels) -> tuple[float, float]:
        _, slope, bend = self.loss.expand((v @ A) * y)
        change = (step @ A) * y
        return float(slope.dot(change)), float(bend.dot(change * change))


class SquaresCriterion(Criterion):
    """Least squares is a quadratic, so one pass over the points tells all about it."""

    def expand(self, v: Floats) -> Generator[None, None, Expansion]:
        if not self._sums:
            gram, overlap = np.zeros((len(v), len(v))), np.zeros(len(v))
            for A, y in self.parts:
                gram += products(A, A)
                overlap += A @ y
                yield None
            self._sums.extend([gram, overlap])
        gram, overlap = self._sums
        pull = gram.dot(v) - overlap
        loss = len(self.y) + float(v.dot(pull - overlap))
        if loss < 1e-3 * len(self.y) * (1 + v.dot(v)):
            # Too much has cancelled. Only the points themselves have the digits.
            return (yield from super().expand(v))
        hessian = 2 * self.C * gram
        hessian.reshape(-1)[:: len(v) + 1] += self.l2
        return Expansion(self.penalty(v) + self.C * loss, 2 * self.C * pull + self.l2 * v, hessian)

    @cached_property
    def _sums(self) -> list[Floats]:
        return []


class SoftmaxCriterion(Criterion):
    """K classes, y = 0 … K−1, and a row of weights for each, laid end to end in v."""

    @property
    def steepest_bend(self) -> float:
        return 0.5

    def canonical(self, v: Floats) -> Floats:
        # Adding the same row to every class changes no probability.
        rows = v.reshape(-1, len(self.A))
        centered: Floats = (rows - self._shiftable * (rows.sum(axis=0) / len(rows))).ravel()
        return centered

    def loss_and_gradient(self, v: Floats, A: Floats, y: Labels) -> tuple[float, Floats]:
        value, slope, _ = softmax(v.reshape(-1, len(A)) @ A, y)
        return value, products(slope, A).ravel()

    @cached_property
    def _shiftable(self) -> Floats:
        return np.where(self.l1[: len(self.A)] == 0, 1.0, 0.0)

    def _value(self, v: Floats, A: Floats, y: Labels) -> float:
        return softmax(v.reshape(-1, len(A)) @ A, y)[0]

    def _expand(self, v: Floats, A: Floats, y: Labels) -> tuple[float, Floats, Floats]:
        value, slope, chance = softmax(v.reshape(-1, len(A)) @ A, y)
        # Block (k, l) is −Σ pₖ pₗ a aᵀ, and each row of blocks sums to zero.
        classes, p = len(chance), len(A)
        grid = np.zeros((classes, classes, p, p))
        for k in range(1, classes):
            weighted = ((chance[:k] * chance[k])[:, None] * A).reshape(k * p, -1)
            grid[k, :k] = grid[:k, k] = -products(weighted, A).reshape(k, p, p)
        grid.reshape(-1, p, p)[:: classes + 1] = -np.add.reduce(grid)
        return value, products(slope, A).ravel(), grid.swapaxes(1, 2).reshape(len(v), len(v))

    def _along(self, v: Floats, step: Floats, A: Floats, y: Labels) -> tuple[float, float]:
        _, slope, chance = softmax(v.reshape(-1, len(A)) @ A, y)
        change = step.reshape(-1, len(A)) @ A
        spread = change - (chance * change).sum(axis=0)
        return float(np.vdot(slope, change)), float(np.vdot(chance, spread * spread))
