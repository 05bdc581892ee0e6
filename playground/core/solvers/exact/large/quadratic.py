"""The objective near some weights, as a parabola whose Hessian H is known only by its products."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.objective.objective import Objective, Part

Scores = list[Floats]  # For each part of the objective.


@dataclass(eq=False)
class Work:
    """The work so far, in passes over the training points."""

    passes: float = 0.0


@dataclass(frozen=True, eq=False)
class Losses:
    """The points' losses at some scores."""

    scores: Scores
    total: float  # C Σ s loss
    slopes: list[Floats]
    curvatures: list[Floats]


def scores_of(objective: Objective, v: Floats) -> Generator[None, None, Scores]:
    scores = []
    for part in objective.parts:
        scores.append(part.design.scores(objective.rows_of(v)))
        yield None
    return scores


def losses_at(objective: Objective, scores: Scores) -> Generator[None, None, Losses]:
    total, slopes, curvatures = 0.0, [], []
    for part, f in zip(objective.parts, scores, strict=True):
        value, slope, curvature = objective.derivatives(part, f)
        total += value
        slopes.append(slope)
        curvatures.append(curvature)
        yield None
    return Losses(scores, objective.C * total, slopes, curvatures)


@dataclass(frozen=True, eq=False)
class Quadratic:
    """The derivatives leave out the L1 term, which has none."""

    objective: Objective
    v: Floats
    losses: Losses
    gradient: Floats
    work: Work
    # For products with H: all the points and features, or only those that matter to a step.
    parts: list[Part]
    curvatures: list[Floats]
    l2: Floats

    @classmethod
    def at(
        cls, objective: Objective, v: Floats, work: Work, losses: Losses | None = None
    ) -> Generator[None, None, Quadratic]:
        losses = losses or (yield from losses_at(objective, (yield from scores_of(objective, v))))
        gradient = objective.penalty.gradient(v)
        for part, slope in zip(objective.parts, losses.slopes, strict=True):
            gradient += objective.C * part.design.sums(slope).ravel()
            yield None
        work.passes += 1
        parts, l2 = objective.parts, objective.penalty.l2
        return cls(objective, v, losses, gradient, work, parts, losses.curvatures, l2)

    @cached_property
    def value(self) -> float:
        return self.losses.total + self.objective.penalty.value(self.v)

    def times(self, u: Floats) -> Generator[None, None, Floats]:
        """H u."""
        objective, total = self.objective, self.l2 * u
        scores = self.losses.scores[0]
        rows = u if scores.ndim == 1 else u.reshape(len(scores), -1)
        for part, curvature in zip(self.parts, self.curvatures, strict=True):
            change = objective.slope_change(part, curvature, part.design.scores(rows))
            change *= objective.C
            total += part.design.sums(change).ravel()
            yield None
        self.work.passes += len(u) / len(self.v)
        return total

    def loss_diagonal(self) -> Generator[None, None, Floats]:
        """The diagonal of H without the penalty, kept above zero."""
        total = np.zeros(len(self.l2))
        for part, curvature in zip(self.parts, self.curvatures, strict=True):
            total += part.design.squares(self.objective.own_curvature(part, curvature)).ravel()
            yield None
        return self.objective.C * (total + 1e-12 * float(total.max()) + 1e-30)

    def on_curved_points(self) -> Generator[None, None, Quadratic]:
        """For quicker products, where most points lie on a straight stretch of their loss."""
        if not self.objective.loss.zero_beyond_margin:
            return self
        parts, curvatures = list(self.parts), list(self.curvatures)
        for k, (design, y, _) in enumerate(self.parts):
            if len(rows := np.flatnonzero(curvatures[k])) < len(y) / 3:
                parts[k] = Part(design.points(rows), y[rows], None)
                curvatures[k] = curvatures[k][rows]
                yield None
        return replace(self, parts=parts, curvatures=curvatures)

    def on_features(self, features: Ints) -> Generator[None, None, tuple[Quadratic, Ints]]:
        """For products within these features and the intercepts, and the places of those in v."""
        size, parts = self.objective.design.size, []
        within = np.append(features, [size - 1])
        places = (np.arange(0, len(self.v), size)[:, None] + within).ravel()
        for part in self.parts:
            parts.append(part._replace(design=part.design.features(features)))
            yield None
        return replace(self, parts=parts, l2=self.l2[places]), places
