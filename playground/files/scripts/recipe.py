"""The part of a script that fits a model.

A recipe fits the features Z to y, which holds class numbers or the numbers to predict, and leaves
the fitted binary or joint models in the list `fitted`. It may ask for VERSION, scikit-learn's
release as numbers, and where classes are weighted for `class_weights`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from playground.core.arrays import Floats
from playground.core.data.problem import Problem
from playground.core.models.class_weights import weights_of_classes
from playground.core.models.model import Model
from playground.core.run import Ending


@dataclass(frozen=True, eq=False)
class Trained:
    """What our own run did."""

    problem: Problem
    model: Model
    seed: int
    start: Floats  # (K, d+1)
    weights: Floats  # (K, d+1)
    ending: Ending
    updates: Sequence[Sequence[int]]  # For each row of weights, the points that moved it.

    @cached_property
    def class_weights(self) -> Floats | None:
        """None where every point weighs 1."""
        return weights_of_classes(self.model.weighting, self.problem)

    @property
    def is_sparse(self) -> bool:
        return self.problem.features.is_sparse

    @property
    def sample_weight(self) -> str:
        """What a call to an estimator's `fit` ends in."""
        return "" if self.class_weights is None else ", sample_weight=class_weights[y]"


@dataclass(frozen=True)
class Recipe:
    imports: tuple[str, ...]
    code: tuple[str, ...]
    notes: tuple[str, ...] = ()  # Why the two results may differ.
    # Whether shifting the features leaves the answer as it is. If not, and Z is sparse and
    # standardized, the recipe subtracts the means itself.
    may_center: bool = True
    may_scale: bool = False  # The same for scaling them.
