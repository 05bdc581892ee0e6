"""How far above the optimum some weights can be, at most: the duality gap.

The losses lie above their tangents. With the tangents in their place, the objective is one whose
minimum can be written down, and that is a lower bound. It is finite only if the tangents do not
tilt with the free intercept, so they are taken at the best intercept.
"""

from collections.abc import Generator

import numpy as np

from playground.core.arrays import Floats
from playground.core.objective.objective import Objective
from playground.core.solvers.exact.large.quadratic import Quadratic
from playground.core.solvers.exact.linear_system import solve

# A shift of the intercept that is small enough for the parabola to be exact.
SMALL_SHIFT = 1e-3


def duality_gap(here: Quadratic, wanted: float) -> Generator[None, None, float]:
    """For an objective with a penalty. One that is clearly above `wanted` is only estimated."""
    objective, size = here.objective, here.objective.design.size
    if (rough := _gap(objective, here.v, here.losses.total, here.gradient)) > 4 * wanted:
        return rough
    shift = np.zeros(len(here.v))
    shift[size - 1 :: size] = yield from _intercept_shift(here)
    if not np.abs(shift).max() <= SMALL_SHIFT:
        return np.inf
    gain = -float(here.gradient.dot(shift)) / 2
    gradient = here.gradient + (yield from here.times(shift))
    return gain + _gap(objective, here.v, here.losses.total - gain, gradient)


def _gap(objective: Objective, v: Floats, loss: float, gradient: Floats) -> float:
    penalty = objective.penalty
    if not penalty.is_l1:
        # The penalty alone curves this much, so the objective cannot fall further.
        return float((gradient * gradient).dot(penalty.reciprocal)) / 2
    # Tangents that pull harder than the penalty holds are flattened, since no loss is below zero.
    share = 1 / max(float((np.abs(gradient) * penalty.reciprocal).max()), 1.0)
    at_zero = loss - float((gradient * v).dot(penalty.l1 > 0))
    return loss + penalty.value(v) - share * at_zero


def _intercept_shift(here: Quadratic) -> Generator[None, None, Floats]:
    """Newton's step for the intercepts alone."""
    objective, size = here.objective, here.objective.design.size
    slope = here.gradient[size - 1 :: size]
    H = np.zeros((len(slope), len(slope)))
    for part, curvature in zip(objective.parts, here.losses.curvatures, strict=True):
        for k, unit in enumerate(np.eye(len(slope))):
            H[k] += objective.slope_change(part, curvature, unit[:, None]).sum(axis=-1)
        yield None
    # Softmax is flat along a shift of all the intercepts together.
    H[:] += np.eye(len(H)) * (1e-10 * H.trace() + 1e-250)
    return solve(objective.C * H, -slope)
