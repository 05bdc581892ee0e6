"""From scores to classes: the one rule that regions, the probe and every count of errors share.

It is no part of a Model, because it takes no part in training.
"""

import math
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.limits import MAX_MAGNITUDE, BadInput
from playground.core.matrix import Matrix
from playground.core.scoring import scores


@dataclass(frozen=True)
class Decision:
    """Of two classes, the later one above the threshold. Of more, the one with the highest score.

    A tie goes to the earlier class.
    """

    threshold: float = 0.0

    def class_weights(self, weights: Floats) -> Floats:
        """A row for each class, so that the highest score wins among two classes as well."""
        if len(weights) > 1:
            return weights
        rows = np.vstack([np.zeros_like(weights), weights])
        rows[0, -1] = self.threshold
        return rows

    def classes(self, score: Floats) -> Ints:
        """The class of each point, from the scores (K, n)."""
        if len(score) == 1:
            later: Ints = (score[0] > self.threshold).view(np.int8)
            return later
        # A running maximum is several times faster than argmax along the short axis.
        best, winner = score[0].copy(), np.zeros(score.shape[1], dtype=np.int8)
        for k in range(1, len(score)):
            np.maximum(winner, (score[k] > best) * np.int8(k), out=winner)
            np.maximum(best, score[k], out=best)
        return winner

    def predict(self, weights: Floats, X: Matrix, reach: float | None = None) -> Ints:
        return self.classes(scores(weights, X, reach))

    def count_errors(self, weights: Floats, X: Matrix, y: Ints, reach: float | None = None) -> int:
        return int(np.count_nonzero(self.predict(weights, X, reach) != y))


# What solvers and the proofs mean by a boundary.
AT_ZERO = Decision()


@dataclass(frozen=True)
class Thresholds:
    """What the user chose for two classes. Compared models may need one of each kind."""

    probability: float = 0.5  # For the models that have one…
    score: float = 0.0  # …and for the others.

    def __post_init__(self) -> None:
        if not 0 < self.probability < 1:
            raise BadInput("The threshold is a probability, so it must be between 0 and 1.")
        if not abs(self.score) <= MAX_MAGNITUDE:
            raise BadInput(f"The threshold must be a score between ±{MAX_MAGNITUDE:g}.")

    def of(self, has_probability: bool) -> float:
        return self.probability if has_probability else self.score

    def moved_to(self, value: float, has_probability: bool) -> "Thresholds":
        if has_probability:
            return Thresholds(value, self.score)
        return Thresholds(self.probability, value)

    def decision(self, has_probability: bool) -> Decision:
        odds = self.probability / (1 - self.probability)
        return Decision(math.log(odds) if has_probability else self.score)


MIDWAY = Thresholds()
