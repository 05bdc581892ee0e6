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
from playground.core.space import blocks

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
        cuts = blocks(len(self.y), len(self.l2), budget=24_576, least=512)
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
        return float(value.sum()), A @ (slope * y)

    def _value(self, v: Floats, A: Floats, y: Labels) -> float:
        return float(self.loss.value((v @ A) * y).sum())

    def _expand(self, v: Floats, A: Floats, y: Labels) -> tuple[float, Floats, Floats]:
        value, slope, bend = self.loss.expand((v @ A) * y)
        return float(value.sum()), A @ (slope * y), (A * bend) @ A.T

    def _along(self, v: Floats, step: Floats, A: Floats, y: Labels) -> tuple[float, float]:
        _, slope, bend = self.loss.expand((v @ A) * y)
        change = (step @ A) * y
        return float(slope.dot(change)), float(bend.dot(change * change))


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

    def expand(self, v: Floats) -> Generator[None, None, Expansion]:
        value, gradient, hessian = yield from super().expand(v)
        # That shift has no curvature. Lending it some keeps Newton's steps from drifting along it.
        p = len(self.A)
        grid = hessian.reshape(-1, p, len(v) // p, p)
        lent = np.einsum("kjkj->kj", grid).min(axis=0) * self._shiftable
        np.einsum("kjlj->klj", grid)[...] += lent / len(grid)
        return Expansion(value, gradient, hessian)

    def loss_and_gradient(self, v: Floats, A: Floats, y: Labels) -> tuple[float, Floats]:
        value, slope, _ = softmax(v.reshape(-1, len(A)) @ A, y)
        return float(value.sum()), (slope @ A.T).ravel()

    @cached_property
    def _shiftable(self) -> Floats:
        return 1.0 * (self.l1[: len(self.A)] == 0)

    def _value(self, v: Floats, A: Floats, y: Labels) -> float:
        return float(softmax(v.reshape(-1, len(A)) @ A, y)[0].sum())

    def _expand(self, v: Floats, A: Floats, y: Labels) -> tuple[float, Floats, Floats]:
        value, slope, chance = softmax(v.reshape(-1, len(A)) @ A, y)
        # Block (k, l) is −Σ pₖ pₗ a aᵀ, and each row of blocks sums to zero.
        weighted = (chance[:, None] * A).reshape(len(v), -1)
        hessian = -weighted @ weighted.T
        grid = hessian.reshape(len(chance), len(A), len(chance), len(A))
        diagonal = np.einsum("kikj->kij", grid)
        diagonal[...] = 0
        diagonal[...] = -grid.sum(axis=2)
        return float(value.sum()), (slope @ A.T).ravel(), hessian

    def _along(self, v: Floats, step: Floats, A: Floats, y: Labels) -> tuple[float, float]:
        _, slope, chance = softmax(v.reshape(-1, len(A)) @ A, y)
        change = step.reshape(-1, len(A)) @ A
        spread = change - (chance * change).sum(axis=0)
        return float(np.vdot(slope, change)), float(np.vdot(chance, spread * spread))
