"""What keeps Newton's method exact when its quadratic model is poor, or rounding interferes."""

from collections.abc import Generator
from dataclasses import replace

import numpy as np

from playground.core.arrays import EPSILON, Floats
from playground.core.objective.objective import Expansion, Objective
from playground.core.solvers.exact.interface import Iterate, SolverInput
from playground.core.solvers.exact.linear_system import make_definite, solve

# In a perfect fit, misses of about this size stand well clear of rounding and cost next to nothing.
# The later ones serve a lasso whose y has a part too small for the first.
SMALL_MISSES = (1e-8, 1e-10, 1e-12)


def definite_expansion(objective: Objective, v: Floats) -> Generator[None, None, Expansion]:
    expansion = yield from objective.expand(v)
    # Far from the points the loss is straight, and the minimum would be infinitely far away.
    make_definite(expansion.hessian, np.abs(expansion.gradient) * (1e-3 / (1 + v.dot(v) ** 0.5)))
    return expansion


def trusted_share(objective: Objective, v: Floats, step: Floats) -> float:
    """The share of the step that keeps it within ten times the weights' present size."""
    length, reach = step.dot(step), 100 * (len(v) + v.dot(v))
    return (
        float(reach / length) ** 0.5 if length > reach and objective.loss.curvature_change else 1.0
    )


def curvature_holds(objective: Objective, v: Floats, step: Floats) -> Generator[None, None, bool]:
    """Whether the curvature lasts to the minimum. One far-off point can fake one on a slope."""
    if float(np.abs(step).sum()) * objective.loss.curvature_change < 0.01:
        return True
    _, before = yield from objective.along(v, step)
    _, after = yield from objective.along(v + step, step)
    return after >= 0.9 * before


def needs_no_check(inputs: SolverInput, minimum: Floats, step: Floats, gain: float) -> bool:
    """On many points, whether to spare the pass that would only confirm this step.

    Where the curvature changes by no more than the scores do, a step that moves them by δ
    misses the optimum by about δ². Only a weight that may be zero needs more digits than that.
    """
    objective = inputs.objective
    gentle = 0 < objective.loss.curvature_change <= 1
    if gain > 1e-7 or len(inputs.y) < 5_000 or not gentle or objective.penalty.is_l1:
        return False
    move = float(np.abs(step).max()) * inputs.coordinates.design.size
    return inputs.full_steps and move < 0.01 and np.abs(minimum).min() > move**2


def noise(objective: Objective, v: Floats) -> float:
    """The loss that rounding the scores causes in a perfect fit, whose objective may be zero."""
    if objective.loss.may_lack_optimum:  # Its fit is never perfect.
        return 0.0
    return objective.total_weight * len(v) * EPSILON**2 * (1 + float(v.dot(v)))


def line_search(
    objective: Objective, v: Floats, step: Floats
) -> Generator[None, None, tuple[float, int]]:
    """The share of the step at which the slope turns upward, and the passes that this took.

    This is Newton's method again, in one dimension, with bisection when it jumps out of bounds.
    """
    l1_slope = objective.penalty.l1_change(v, step)
    resolution = EPSILON * float(np.abs(v).max() / np.abs(step).max())
    low, high, share = 0.0, 1.0, 1.0
    for looks in range(1, 200):
        slope, curvature = yield from objective.along(v + share * step, step)
        slope += l1_slope
        low, high = (share, high) if slope < 0 else (low, share)
        better = share - slope / curvature if curvature > 0 else -1.0
        if min(abs(better - share), high - low) <= 1e-12 * share + resolution:
            break
        creeping = looks > 6 and looks % 2
        halved = (low + high) / 2 if low else high / 8
        share = better if low < better < high and not creeping else halved
    return share, looks


def with_lower_c(
    objective: Objective, v: Floats, here: Expansion, miss: float
) -> Generator[None, None, tuple[Objective, Expansion]]:
    """Lower a C so huge that the misses of a perfect fit would drown in rounding.

    Once the fit is all but perfect, a larger C only shrinks the misses, which `finished` does.
    Least squares needs this only for the lasso, which may have many perfect fits to choose from.
    """
    lightest, _ = objective.weight_range
    lasso = objective.loss.is_quadratic and objective.penalty.is_l1
    if not (objective.loss.zero_beyond_margin or lasso) or here.value > miss * lightest / 10:
        return objective, here
    C = objective.penalty.value(v) / miss * (objective.C / lightest)
    if C == 0:
        return objective, here
    objective = replace(objective, C=C)
    return objective, (yield from definite_expansion(objective, v))


def has_misses_left(inputs: SolverInput, objective: Objective, last: Iterate) -> bool:
    """Whether a lowered C has kept a weight at zero that a perfect fit needs."""
    if objective is inputs.objective or not objective.loss.is_quadratic:
        return False
    perfect = objective.penalty.value(last.weights) * (1 + 1e-7)
    return (last.objective or 0.0) > perfect + 100 * noise(inputs.objective, last.weights)


def shown(
    inputs: SolverInput, objective: Objective, v: Floats, value: float, passes: float
) -> Generator[None, None, Iterate]:
    """The iterate with its true objective, even while C is lowered."""
    if objective is inputs.objective:
        return Iterate(v, value, passes)
    if objective.loss.zero_beyond_margin:
        least = min(float((design.scores(v) * y).min()) for design, y, _ in objective.parts)
        v = v * ((1 + 8 * max(inputs.coordinates.rounding(v), 1e-12)) / least)
    return Iterate(v, (yield from inputs.objective.value(v)), passes)


def finished(
    inputs: SolverInput,
    objective: Objective,
    v: Floats,
    minimum: Floats,
    value: float,
    passes: float,
) -> Generator[None, None, Iterate]:
    """The last step, which gains nothing in the objective but doubles the digits of the weights."""
    if np.abs(minimum - v).sum() > 1e-5:
        # Along a flat valley of optima the step can be long, and end up the far wall.
        there = yield from objective.value(minimum)
        minimum, value = (minimum, there) if there <= value * (1 + 1e-10) else (v, value)
    v = objective.canonical(minimum)
    if objective is not inputs.objective and objective.loss.is_quadratic:
        # Close the misses that lowering C left, with the zeros as they are.
        free = np.flatnonzero((v != 0) | (objective.penalty.l1 == 0))
        _, gradient, H = yield from definite_expansion(objective, v)
        misses = (gradient - objective.penalty.l2 * v) * (1 - objective.C / inputs.objective.C)
        v[free] -= solve(H[free[:, None], free], misses[free])
    return (yield from shown(inputs, objective, v, value, passes))
