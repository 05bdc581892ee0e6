"""Newton's method: fit a quadratic bowl to the objective, and step toward the bowl's bottom.

    step = −H⁻¹ g      with g the gradient and H the matrix of second derivatives

The bowl promises a fall of about −g·step, so a promise of next to nothing marks the optimum.
What it takes to make this exact on any data is in safeguards.py.
"""

from collections.abc import Generator
from dataclasses import replace

import numpy as np

from playground.core.arrays import Floats
from playground.core.criterion import Criterion, Expansion
from playground.core.run import Ending
from playground.core.solvers import safeguards
from playground.core.solvers.active_set import sparse_minimum
from playground.core.solvers.job import Iterate, Iterates, Job
from playground.core.solvers.linear_system import solve

TOLERANCE = 1e-13
PATIENCE = 2_000
SAMPLE_SHARE = 1 / 16
SMALLEST_SAMPLE = 400


def plain_newton(job: Job, passes: float = 0.0) -> Iterates:
    objective = job.objective
    v, bottom = objective.canonical(job.start), np.zeros(len(job.start))
    here = yield from safeguards.bowl(objective, v)
    passes += 1

    for k in range(PATIENCE):
        bottom, exact = yield from _bottom(objective, v, here, bottom)
        step = objective.canonical(bottom) - v
        promise = -float(here.gradient.dot(step)) - objective.l1_rise(v, step)
        if job.unbounded and promise <= 1e-5 and job.pace(k) == 1:
            return Ending.NO_OPTIMUM
        if exact and safeguards.lands_close(job, bottom, step, promise / (here.value or 1.0)):
            yield Iterate(v + step, here.value - promise / 2, passes)
            return Ending.CONVERGED
        nothing_left = exact and promise <= TOLERANCE * here.value + safeguards.noise(objective, v)
        if nothing_left and (yield from safeguards.bowl_holds(objective, v, step)):
            yield (yield from safeguards.finished(job, objective, v, bottom, here.value, passes))
            return Ending.CONVERGED

        share = job.pace(k) * safeguards.within_reach(objective, v, step)
        step *= share
        there = yield from safeguards.bowl(objective, v + step)
        passes += 1
        if there.value > here.value * (1 + TOLERANCE) - 1e-4 * share * promise:
            share, looks = yield from safeguards.lowest_along(objective, v, step)
            step *= share
            there = yield from safeguards.bowl(objective, v + step)
            passes += looks + 1
        v = v + step
        objective, here = yield from safeguards.eased(objective, v, there)
        yield (yield from safeguards.shown(job, objective, v, here.value, passes))
    return Ending.STALLED


def _bottom(
    objective: Criterion, v: Floats, bowl: Expansion, guess: Floats
) -> Generator[None, None, tuple[Floats, bool]]:
    if objective.sparse:
        return (yield from sparse_minimum(v, bowl, objective.l1, guess))
    return v - solve(bowl.hessian, bowl.gradient), True


def newton(job: Job) -> Iterates:
    job, passes = yield from _head_start(job)
    return (yield from plain_newton(job, passes))


def _head_start(job: Job) -> Generator[None, None, tuple[Job, float]]:
    """With full steps on many points, set out from the optimum of a sample."""
    objective, size = job.objective, int(len(job.y) * SAMPLE_SHARE)
    large = size >= max(SMALLEST_SAMPLE, 30 * len(job.start))
    if not (job.full_steps and large and objective.loss.drift) or job.unbounded:
        return job, 0.0
    sample = objective.on(np.sort(np.random.default_rng(0).integers(len(job.y), size=size)))
    small, passes = yield from _head_start(replace(job, y=sample.y, criterion=sample))
    guess, steps = Iterate(job.start), 0
    for iterate in plain_newton(small, passes):
        guess, steps = iterate or guess, steps + (iterate is not None)
        yield None
        if steps == 20:  # A sample may be separable, or lack a rare class.
            return job, guess.passes * SAMPLE_SHARE
    return replace(job, start=guess.weights), guess.passes * SAMPLE_SHARE
