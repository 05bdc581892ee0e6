"""What keeps Newton's method exact when its bowl is a poor likeness, or rounding interferes."""

from collections.abc import Generator
from dataclasses import replace

import numpy as np

from playground.core.arrays import Floats
from playground.core.criterion import Criterion, Expansion
from playground.core.losses import LOGISTIC, SQUARED, SQUARED_HINGE
from playground.core.solvers.job import Iterate, Job
from playground.core.solvers.linear_system import solve, stiffen
from playground.core.space import EPSILON

# In a perfect fit, misses of about this size stand well clear of rounding and cost next to nothing.
SMALL_MISS = 1e-8


def bowl(objective: Criterion, v: Floats) -> Generator[None, None, Expansion]:
    expansion = yield from objective.expand(v)
    # Far from the points the loss is straight, and the bottom would be infinitely far away.
    stiffen(expansion.hessian, np.abs(expansion.gradient) * (1e-3 / (1 + v.dot(v) ** 0.5)))
    return expansion


def within_reach(objective: Criterion, v: Floats, step: Floats) -> float:
    """The share of the step that keeps it within ten times the weights' present size."""
    length, reach = step.dot(step), 100 * (len(v) + v.dot(v))
    return float(reach / length) ** 0.5 if length > reach and objective.loss.drift else 1.0


def bowl_holds(objective: Criterion, v: Floats, step: Floats) -> Generator[None, None, bool]:
    """Whether the curvature lasts to the bottom. One far-off point can fake a bowl on a slope."""
    if float(np.abs(step).sum()) * objective.loss.drift < 0.01:
        return True
    _, before = yield from objective.along(v, step)
    _, after = yield from objective.along(v + step, step)
    return after >= 0.9 * before


def lands_close(job: Job, bottom: Floats, step: Floats, gain: float) -> bool:
    """On many points, whether to spare the pass that would only confirm this step.

    The logistic curvature changes by no more than the scores do, so a step that moves them by δ
    misses the optimum by about δ². Only a weight that may be zero needs more digits than that.
    """
    objective = job.objective
    if gain > 1e-7 or len(job.y) < 5_000 or objective.loss is not LOGISTIC or objective.sparse:
        return False
    move = float(np.abs(step).max()) * len(job.space.A)
    return job.full_steps and move < 0.01 and np.abs(bottom).min() > move**2


def noise(objective: Criterion, v: Floats) -> float:
    """The loss that rounding the scores causes in a perfect fit, whose objective may be zero."""
    if objective.loss is LOGISTIC:
        return 0.0
    return objective.C * len(objective.y) * len(v) * EPSILON**2 * (1 + float(v.dot(v)))


def lowest_along(
    objective: Criterion, v: Floats, step: Floats
) -> Generator[None, None, tuple[float, int]]:
    """The share of the step at which the slope turns upward, and the passes that this took.

    This is Newton's method again, in one dimension, with bisection when it jumps out of bounds.
    """
    l1_slope = objective.l1_rise(v, step)
    resolution = EPSILON * float(np.abs(v).max() / np.abs(step).max())
    low, high, share = 0.0, 1.0, 1.0
    for looks in range(1, 200):
        slope, bend = yield from objective.along(v + share * step, step)
        slope += l1_slope
        low, high = (share, high) if slope < 0 else (low, share)
        better = share - slope / bend if bend > 0 else -1.0
        if min(abs(better - share), high - low) <= 1e-12 * share + resolution:
            break
        creeping = looks > 6 and looks % 2
        halved = (low + high) / 2 if low else high / 8
        share = better if low < better < high and not creeping else halved
    return share, looks


def eased(
    objective: Criterion, v: Floats, here: Expansion
) -> Generator[None, None, tuple[Criterion, Expansion]]:
    """Lower a C so huge that the misses of a perfect fit would drown in rounding.

    Once the fit is all but perfect, a larger C only shrinks the misses, which `finished` does.
    """
    if objective.loss is LOGISTIC or here.value > SMALL_MISS * objective.C / 10:
        return objective, here
    C = objective.penalty(v) / SMALL_MISS
    if C == 0 or here.value / objective.C > SMALL_MISS / 10:
        return objective, here
    objective = replace(objective, C=C)
    return objective, (yield from bowl(objective, v))


def shown(
    job: Job, objective: Criterion, v: Floats, value: float, passes: float
) -> Generator[None, None, Iterate]:
    """The iterate with its true objective, even while C is eased."""
    if objective is job.objective:
        return Iterate(v, value, passes)
    if objective.loss is SQUARED_HINGE:
        least = min(float(((v @ A) * y).min()) for A, y in objective.parts)
        v = v * ((1 + 8 * max(job.space.rounding(v), 1e-12)) / least)
    return Iterate(v, (yield from job.objective.value(v)), passes)


def finished(
    job: Job, objective: Criterion, v: Floats, bottom: Floats, value: float, passes: float
) -> Generator[None, None, Iterate]:
    """The last step, which gains nothing in the objective but doubles the digits of the weights."""
    if np.abs(bottom - v).sum() > 1e-5:
        # Along a flat valley of optima the step can be long, and end up the far wall.
        there = yield from objective.value(bottom)
        bottom, value = (bottom, there) if there <= value * (1 + 1e-10) else (v, value)
    v = objective.canonical(bottom)
    if objective is not job.objective and objective.loss is SQUARED:
        # Close the misses that easing C left, with the zeros as they are.
        free = np.flatnonzero((v != 0) | (objective.l1 == 0))
        _, gradient, H = yield from bowl(objective, v)
        misses = (gradient - objective.l2 * v) * (1 - objective.C / job.objective.C)
        v[free] -= solve(H[free[:, None], free], misses[free])
    return (yield from shown(job, objective, v, value, passes))
