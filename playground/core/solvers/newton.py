"""Newton's method: fit a quadratic bowl to the objective, and step toward the bowl's bottom.

    step = −H⁻¹ g      with g the gradient and H the matrix of second derivatives

The bowl promises a fall of about −g·step, so a promise of next to nothing marks the optimum.
"""

from collections.abc import Generator

import numpy as np

from playground.core.arrays import Floats
from playground.core.criterion import Criterion, Expansion
from playground.core.run import Ending
from playground.core.solvers.active_set import sparse_minimum
from playground.core.solvers.job import Iterate, Iterates, Job
from playground.core.solvers.linear_system import solve, stiffen

TOLERANCE = 1e-13
ROUNDING = 1e-13
PATIENCE = 1_000


def newton(job: Job) -> Iterates:
    objective = job.objective
    v = objective.canonical(job.start)
    here = yield from _bowl(objective, v)
    bottom, trusted, passes = np.zeros(len(v)), False, 1
    # Where the lowest value is zero or is never reached, no relative tolerance can be met.
    negligible = objective.C * (1e-5 if job.unbounded else 0.0)

    for k in range(PATIENCE):
        bottom, exact = yield from _bottom(objective, v, here, bottom)
        step = bottom - v
        promise = -float(here.gradient.dot(step)) - _l1_rise(objective, v, step)
        if job.unbounded and promise <= negligible and job.pace(k) == 1:
            return Ending.NO_OPTIMUM
        if exact and trusted and promise <= TOLERANCE * here.value + _noise(objective, v):
            yield Iterate(objective.canonical(bottom), here.value, passes)
            return Ending.CONVERGED

        share = job.pace(k)
        there = yield from _bowl(objective, v + share * step)
        passes += 1
        if there.value > here.value * (1 + ROUNDING) - 1e-4 * share * promise:
            share, looks = yield from _lowest_along(objective, v, step, share)
            there = yield from _bowl(objective, v + share * step)
            passes += looks + 1

        # A bowl that flattens as we walk may hide a long slope beyond its bottom.
        trusted = promise <= 1e-4 * here.value + _noise(objective, v) and bool(
            step.dot(there.hessian).dot(step) >= 0.9 * step.dot(here.hessian).dot(step)
        )
        v, here = v + share * step, there
        yield Iterate(v, here.value, passes)
    return Ending.STEP_LIMIT


def _bowl(objective: Criterion, v: Floats) -> Generator[None, None, Expansion]:
    bowl = yield from objective.expand(v)
    # Far from the points the loss is straight, and the bottom would be infinitely far away.
    stiffen(bowl.hessian, np.abs(bowl.gradient) / (1e3 * (1 + np.abs(v).max())))
    return bowl


def _bottom(
    objective: Criterion, v: Floats, bowl: Expansion, guess: Floats
) -> Generator[None, None, tuple[Floats, bool]]:
    if objective.sparse:
        return (yield from sparse_minimum(v, bowl.gradient, bowl.hessian, objective.l1, guess))
    return v - solve(bowl.hessian, bowl.gradient), True


def _l1_rise(objective: Criterion, v: Floats, step: Floats) -> float:
    return float(objective.l1.dot(np.abs(v + step) - np.abs(v))) if objective.sparse else 0.0


def _noise(objective: Criterion, v: Floats) -> float:
    """The loss that rounding the scores would cause in a perfect fit."""
    return 0.0


def _lowest_along(
    objective: Criterion, v: Floats, step: Floats, limit: float
) -> Generator[None, None, tuple[float, int]]:
    """The share of the step, up to `limit`, at which the slope turns upward, and the passes used.

    This is Newton's method again, in one dimension, with bisection when it jumps out of bounds.
    """
    l1_slope = _l1_rise(objective, v, step)
    low, high, share = 0.0, limit, limit
    for looks in range(1, 100):
        slope, bend = yield from objective.along(v + share * step, step)
        slope += l1_slope
        low, high = (share, high) if slope < 0 else (low, share)
        better = share - slope / bend if bend > 0 else -1.0
        if abs(better - share) <= 1e-9 * share or high - low <= 1e-12 * high:
            return share, looks
        share = better if low < better < high else (low + high) / 2 if low else high / 8
    return low, 100
