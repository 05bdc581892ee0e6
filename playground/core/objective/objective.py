"""What a solver minimizes:  penalty(v) + C Σᵢ sᵢ loss(yᵢ, fᵢ).

The weights v are one flat vector. Sums over the points go block by block, which keeps the work in
the processor's cache and the memory small, and lets a long sum be canceled.
"""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from playground.core.arrays import Floats, Ints, Targets, blocks, products
from playground.core.objective.design import Design
from playground.core.objective.losses import Loss, softmax
from playground.core.objective.penalty import Penalty


class Expansion(NamedTuple):
    """The objective near some weights. The derivatives leave out the L1 term, which has none."""

    value: float
    gradient: Floats
    hessian: Floats


class Part(NamedTuple):
    """Some of the points."""

    design: Design
    y: Targets
    s: Floats | None


@dataclass(frozen=True, eq=False)
class Objective:
    """One row of weights, which gives the points the scores v·a."""

    design: Design
    y: Targets  # (n,)
    loss: Loss
    penalty: Penalty
    C: float  # The mean weight of a point's loss.
    s: Floats | None = None  # (n,) each point's weight relative to that, unless all are equal

    @property
    def A(self) -> Floats:
        """(d+1, n), for the methods that form a Hessian."""
        return self.design.array

    @property
    def total_weight(self) -> float:
        return self.C * len(self.y)

    @cached_property
    def weight_range(self) -> tuple[float, float]:
        """The weights of the lightest point and of the heaviest."""
        if self.s is None:
            return self.C, self.C
        return self.C * float(self.s.min()), self.C * float(self.s.max())

    def weights_at(self, rows: Ints | slice) -> Floats:
        """C sᵢ for these points."""
        return np.full(len(self.y[rows]), self.C) if self.s is None else self.C * self.s[rows]

    @cached_property
    def parts(self) -> list[Part]:
        return [self.part(cut) for cut in self.design.cuts(len(self.penalty.l2))]

    def part(self, rows: Ints | slice) -> Part:
        return Part(self.design.points(rows), self.y[rows], self._s_at(rows))

    @property
    def typical_curvature(self) -> float:
        return self.loss.typical_curvature

    def on(self, rows: Ints) -> Self:
        """The objective as estimated from some of the points."""
        design, y, s = self.part(rows)
        return replace(self, design=design, y=y, s=s, C=self.total_weight / len(rows))

    def value(self, v: Floats) -> Generator[None, None, float]:
        total = 0.0
        for part in self.parts:
            total += self._value(v, *part)
            yield None
        return self.penalty.value(v) + self.C * total

    def slope(self, v: Floats) -> Generator[None, None, tuple[float, Floats]]:
        """The value and the gradient."""
        total, gradient = 0.0, np.zeros(len(v))
        for points in self.parts:
            value, slope, _ = self.derivatives(points, points.design.scores(self.rows_of(v)))
            total += value
            gradient += points.design.sums(slope).ravel()
            yield None
        return self.penalty.value(v) + self.C * total, self.C * gradient + self.penalty.gradient(v)

    def expand(self, v: Floats) -> Generator[None, None, Expansion]:
        total, gradient, hessian = self._expand(v, *self.parts[0])
        for points in self.parts[1:]:
            yield None
            part = self._expand(v, *points)
            total += part[0]
            gradient += part[1]
            hessian += part[2]
        hessian *= self.C
        hessian.reshape(-1)[:: len(v) + 1] += self.penalty.l2
        return Expansion(
            self.penalty.value(v) + self.C * total,
            self.C * gradient + self.penalty.gradient(v),
            hessian,
        )

    def hessian(self, v: Floats) -> Generator[None, None, Floats]:
        """For a design that is not written out: a few points at a time are."""
        total = np.zeros((len(v), len(v)))
        for cut in blocks(len(self.y), len(v), budget=49_152, least=256):
            total += self._expand(v, *self.part(cut))[2]
            yield None
        return self.C * total + np.diag(self.penalty.l2)

    def along(self, v: Floats, step: Floats) -> Generator[None, None, tuple[float, float]]:
        """The slope and the curvature at v, in the direction of `step`."""
        slope = curvature = 0.0
        for points in self.parts:
            part = self._along(v, step, *points)
            slope += part[0]
            curvature += part[1]
            yield None
        pull = self.penalty.l2 * step
        return self.C * slope + float(pull.dot(v)), self.C * curvature + float(pull.dot(step))

    def canonical(self, v: Floats) -> Floats:
        """The plainest of the weights that make the same predictions."""
        return v

    def rows_of(self, v: Floats) -> Floats:
        """The weights in the shape that the design takes."""
        return v

    def derivatives(self, part: Part, f: Floats) -> tuple[float, Floats, Floats]:
        """At the scores f: Σ s loss, its slope in each score, and what gives its curvature."""
        return self.loss.weighted(part.y, f, part.s)

    def slope_change(self, part: Part, curvature: Floats, change: Floats) -> Floats:
        """How the slopes follow a small change of the scores."""
        return curvature * change

    def own_curvature(self, part: Part, curvature: Floats) -> Floats:
        """The second derivative in each score by itself."""
        return curvature

    def _s_at(self, rows: Ints | slice) -> Floats | None:
        return None if self.s is None else self.s[rows]

    def _value(self, v: Floats, design: Design, y: Targets, s: Floats | None) -> float:
        value = self.loss.finite_value if self.loss.steepens else self.loss.value
        losses = value(y, design.scores(v))
        return float(losses.sum() if s is None else losses.dot(s))

    def _expand(
        self, v: Floats, design: Design, y: Targets, s: Floats | None
    ) -> tuple[float, Floats, Floats]:
        A = design.array
        value, slope, curvature = self.loss.weighted(y, v @ A, s)
        return value, A @ slope, products(A * curvature, A)

    def _along(
        self, v: Floats, step: Floats, design: Design, y: Targets, s: Floats | None
    ) -> tuple[float, float]:
        _, slope, curvature = self.loss.weighted(y, design.scores(v), s)
        change = design.scores(step)
        return float(slope.dot(change)), float(curvature.dot(change * change))


class SquaresObjective(Objective):
    """Least squares is a quadratic, so one pass over the points tells all about it."""

    def expand(self, v: Floats) -> Generator[None, None, Expansion]:
        if not self._sums:
            gram, overlap = np.zeros((len(v), len(v))), np.zeros(len(v))
            squares = np.zeros(1)
            for design, y, s in self.parts:
                A, targets = design.array, np.asarray(y, dtype=np.float64)
                weighted = targets if s is None else targets * s
                gram += products(A if s is None else A * s, A)
                overlap += A @ weighted
                squares += targets.dot(weighted)
                yield None
            self._sums.extend([gram, overlap, squares])
        gram, overlap, (total,) = self._sums
        pull = gram.dot(v) - overlap
        loss = float(total + v.dot(pull - overlap))
        if loss < 1e-3 * total * (1 + v.dot(v)):
            # Too much has canceled. Only the points themselves have the digits.
            return (yield from super().expand(v))
        hessian = 2 * self.C * gram
        hessian.reshape(-1)[:: len(v) + 1] += self.penalty.l2
        return Expansion(
            self.penalty.value(v) + self.C * loss,
            2 * self.C * pull + self.penalty.gradient(v),
            hessian,
        )

    @cached_property
    def _sums(self) -> list[Floats]:
        return []


class SoftmaxObjective(Objective):
    """K classes, y = 0 … K−1, and a row of weights for each, laid end to end in v."""

    @property
    def typical_curvature(self) -> float:
        return 0.5

    def canonical(self, v: Floats) -> Floats:
        # Adding the same row to every class changes no probability.
        rows = self.rows_of(v)
        centered: Floats = (rows - self._shiftable * (rows.sum(axis=0) / len(rows))).ravel()
        return centered

    def rows_of(self, v: Floats) -> Floats:
        return v.reshape(-1, self.design.size)

    def derivatives(self, part: Part, f: Floats) -> tuple[float, Floats, Floats]:
        return softmax(f, part.y, part.s)

    def slope_change(self, part: Part, curvature: Floats, change: Floats) -> Floats:
        result: Floats = change - np.einsum("ki,ki->i", curvature, change)
        result *= curvature
        return result if part.s is None else result * part.s

    def own_curvature(self, part: Part, curvature: Floats) -> Floats:
        return curvature * (1 - curvature) * (1.0 if part.s is None else part.s)

    @cached_property
    def _shiftable(self) -> Floats:
        return np.where(self.penalty.l1[: self.design.size] == 0, 1.0, 0.0)

    def _value(self, v: Floats, design: Design, y: Targets, s: Floats | None) -> float:
        return softmax(design.scores(self.rows_of(v)), y, s)[0]

    def _expand(
        self, v: Floats, design: Design, y: Targets, s: Floats | None
    ) -> tuple[float, Floats, Floats]:
        A = design.array
        value, slope, chance = softmax(v.reshape(-1, len(A)) @ A, y, s)
        # Block (k, l) is −Σ pₖ pₗ a aᵀ, and each row of blocks sums to zero.
        classes, p = len(chance), len(A)
        grid = np.zeros((classes, classes, p, p))
        counted = chance if s is None else chance * s
        for k in range(1, classes):
            weighted = ((chance[:k] * counted[k])[:, None] * A).reshape(k * p, -1)
            grid[k, :k] = grid[:k, k] = -products(weighted, A).reshape(k, p, p)
        grid.reshape(-1, p, p)[:: classes + 1] = -np.add.reduce(grid)
        return value, products(slope, A).ravel(), grid.swapaxes(1, 2).reshape(len(v), len(v))

    def _along(
        self, v: Floats, step: Floats, design: Design, y: Targets, s: Floats | None
    ) -> tuple[float, float]:
        _, slope, chance = softmax(design.scores(self.rows_of(v)), y, s)
        change = design.scores(self.rows_of(step))
        spread = change - (chance * change).sum(axis=0)
        counted = chance if s is None else chance * s
        return float(np.vdot(slope, change)), float(np.vdot(counted, spread * spread))
