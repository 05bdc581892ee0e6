"""How much each class's points count in training."""

from collections.abc import Sequence

import numpy as np

from playground.core.arrays import Floats
from playground.core.data.problem import Problem
from playground.core.limits import BadInput, UnknownName

BALANCED = "balanced"
WEIGHT_RANGE = (1e-6, 1e6)

# BALANCED, or pairs of a class's name and its weight. A class that is not named weighs 1.
ClassWeight = str | tuple[tuple[str, float], ...]


def check_class_weight(setting: ClassWeight) -> None:
    if isinstance(setting, str):
        if setting != BALANCED:
            raise UnknownName(
                f"There is no class weight {setting}: choose {BALANCED}, or give a class a number."
            )
        return
    low, high = WEIGHT_RANGE
    names = [name for name, _ in setting]
    for name, weight in setting:
        if not low <= weight <= high:
            raise BadInput(
                f"The weight of {name} must be a positive number between {low:g} and {high:g}."
            )
        if names.count(name) > 1:
            raise BadInput(f"The class {name} was given a weight twice.")


def weights_of_classes(setting: ClassWeight | None, problem: Problem) -> Floats | None:
    """One for each of the problem's classes, or None where every point weighs 1."""
    if not (setting and problem.classes):
        return None
    weights: Sequence[float]
    if isinstance(setting, str):
        y, classes = problem.train.y, len(problem.classes)
        weights = [len(y) / (classes * int(np.count_nonzero(y == k))) for k in range(classes)]
    else:
        named = dict(setting)
        weights = [named.get(point_class.name, 1.0) for point_class in problem.classes]
    return None if set(weights) == {1} else np.array(weights, dtype=np.float64)
