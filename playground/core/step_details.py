"""What a step has to show beside its weights. Each type has one narrator and one painter."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from playground.core.arrays import Floats


class StepDetail:
    # It is shown on the step before, as what is about to happen.
    shown_ahead: ClassVar[bool] = False
    needs_hulls: ClassVar[bool] = False  # Its picture includes the convex hull of each class.
    has_places: ClassVar[bool] = False  # It marks places among the features that are no points.
    stored_rows: ClassVar[int] = 0  # For each row of weights, how many more such rows it holds.

    @classmethod
    def joined(cls, parts: Sequence[Self | None]) -> Self | None:
        """One detail from those of the one-vs-rest models."""
        return parts[0]

    @property
    def has_weights(self) -> bool:
        """Whether the step's weights are a model yet."""
        return True

    @property
    def has_scale(self) -> bool:
        """Whether the size of a score means what it will in the end."""
        return True

    @property
    def progress(self) -> tuple[str, float] | None:
        """What the method is lowering, where that is not the objective or the errors."""
        return None


@dataclass(frozen=True)
class Update(StepDetail):
    """A step that one training point made."""

    shown_ahead = True

    points: tuple[int, ...]  # For each model, that point, or −1 if the model has finished.

    @classmethod
    def joined(cls, parts: Sequence[Self | None]) -> Self:
        return cls(tuple(part.points[0] if part else -1 for part in parts))


class PerceptronUpdate(Update):
    """The point is a mistake, and is added to the weights."""


class StochasticUpdate(Update):
    """The point's gradient stands in for, or refreshes, that of all the points."""


@dataclass(frozen=True, eq=False)
class HullPoints(StepDetail):
    """The two points that close in on the widest gap."""

    needs_hulls = has_places = True
    stored_rows = 2

    pairs: Floats  # (K, 2, d): for each model, a point in the −1 hull and one in the +1 hull

    @classmethod
    def joined(cls, parts: Sequence[Self | None]) -> Self:
        return cls(np.concatenate([part.pairs for part in parts if part]))

    @property
    def distance(self) -> float:
        return float(np.linalg.norm(np.diff(self.pairs, axis=1), axis=2).sum())

    @property
    def progress(self) -> tuple[str, float]:
        return "distance", self.distance


@dataclass(frozen=True, eq=False)
class Gaussians(StepDetail):
    """What LDA has worked out so far, in the data's units."""

    has_places = True

    stage: str  # "means", "covariance", "direction" or "threshold"
    means: Floats  # (classes, d)
    covariance: Floats | None  # (d, d), from the second stage on

    @property
    def has_weights(self) -> bool:
        return self.stage not in ("means", "covariance")

    @property
    def has_scale(self) -> bool:
        return self.stage == "threshold"


@dataclass(frozen=True)
class CustomStep(StepDetail):
    """Weights that the user's own solver yielded."""

    line: int  # Of its `yield`.

    @classmethod
    def joined(cls, parts: Sequence[Self | None]) -> Self | None:
        return next(filter(None, parts), None)
