"""The part of a script that fits a model.

A recipe fits the features Z to the class numbers y, and leaves the fitted binary or joint models
in the list `fitted`. It may ask for VERSION, scikit-learn's release as numbers.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from playground.core.arrays import Floats
from playground.core.data.problem import Problem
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


@dataclass(frozen=True)
class Recipe:
    imports: tuple[str, ...]
    code: tuple[str, ...]
    notes: tuple[str, ...] = ()  # Why the two results may differ.
    may_center: bool = True  # Whether shifting the features leaves the answer as it is.
