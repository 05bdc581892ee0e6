"""Weights in different units cannot be compared, but their effects on the score can."""

import numpy as np

from playground.core.arrays import Floats
from playground.core.data.problem import Problem
from playground.ui.drawing.axes import share_a_scale, unit_of

_MOST_COORDINATES = 3


def effect_steps(problem: Problem) -> Floats | None:
    """Each feature's standard deviation, or None where the weights compare as they are.

    A weight times that is how far the score moves when its feature rises by so much.
    """
    if problem.features.is_sparse:
        return None
    names, spread = problem.features.names, problem.train.spread
    all_categories = all(encoding.levels for encoding in problem.features.encodings)
    if len(names) == 1 or (all_categories and not problem.features.terms):
        return None
    # A long list of x₁, x₂, … is a table without names, and not the axes of one space.
    if not problem.features.terms and (len(names) <= _MOST_COORDINATES or unit_of(names[0])):
        varying = spread[spread > 1e-12 * np.abs(problem.train.mean)].tolist() or [1.0]
        if share_a_scale(names, tuple((0.0, size) for size in varying)):
            return None
    return spread
