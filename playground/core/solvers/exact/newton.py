"""Newton's method with a line search, and with proximal steps for L1.

The quadratic model predicts a fall of about −g·step, the Newton decrement, so a decrement of next
to nothing marks the optimum. What it takes to make this exact on any data is in safeguards.py.
"""

from collections.abc import Generator
from dataclasses import replace

import numpy as np

from playground.core.arrays import Floats
from playground.core.objective.objective import Expansion, Objective
from playground.core.run import Ending
from playground.core.solvers.exact import safeguards
from playground.core.solvers.exact.active_set import sparse_minimum
from playground.core.solvers.exact.interface import Iterate, Iterates, SolverInput
from playground.core.solvers.exact.linear_system import solve

TOLERANCE = 1e-13
MAX_ITERATIONS = 2_000
SAMPLE_SHARE = 1 / 16
SMALLEST_SAMPLE = 400


def guarded_newton(
    inputs: SolverInput, passes: float = 0.0, misses: tuple[float, ...] = safeguards.SMALL_MISSES
) -> Iterates:
    objective = inputs.objective
    v, minimum = objective.canonical(inputs.start), np.zeros(len(inputs.start))
    here = yield from safeguards.definite_expansion(objective, v)
    passes += 1
    if misses and misses != safeguards.SMALL_MISSES:
        objective, here = yield from safeguards.with_lower_c(objective, v, here, misses[0])

    for k in range(MAX_ITERATIONS):
        minimum, exact = yield from _quadratic_minimum(objective, v, here, minimum)
        step = objective.canonical(minimum) - v
        decrement = -float(here.gradient.dot(step)) - objective.penalty.l1_change(v, step)
        lightest, _ = objective.weight_range
        if inputs.unbounded and decrement <= 1e-5 * lightest and inputs.pace(k) == 1:
            return Ending.NO_OPTIMUM
        if exact and safeguards.needs_no_check(
            inputs, minimum, step, decrement / (here.value or 1.0)
        ):
            yield Iterate(v + step, here.value - decrement / 2, passes)
            return Ending.CONVERGED
        nothing_left = exact and decrement <= TOLERANCE * here.value + safeguards.noise(
            objective, v
        )
        if nothing_left and (yield from safeguards.curvature_holds(objective, v, step)):
            last = yield from safeguards.finished(inputs, objective, v, minimum, here.value, passes)
            yield last
            if safeguards.has_misses_left(inputs, objective, last):
                rest = replace(inputs, start=last.weights, full_steps=True)
                return (yield from guarded_newton(rest, passes, misses[1:]))
            return Ending.CONVERGED

        share = inputs.pace(k) * safeguards.trusted_share(objective, v, step)
        step *= share
        there = yield from safeguards.definite_expansion(objective, v + step)
        passes += 1
        if there.value > here.value * (1 + TOLERANCE) - 1e-4 * share * decrement:
            share, looks = yield from safeguards.line_search(objective, v, step)
            step *= share
            there = yield from safeguards.definite_expansion(objective, v + step)
            passes += looks + 1
        v, here = v + step, there
        if misses:
            objective, here = yield from safeguards.with_lower_c(objective, v, here, misses[0])
        yield (yield from safeguards.shown(inputs, objective, v, here.value, passes))
    return Ending.STALLED


def _quadratic_minimum(
    objective: Objective, v: Floats, expansion: Expansion, guess: Floats
) -> Generator[None, None, tuple[Floats, bool]]:
    if objective.penalty.is_l1:
        return (yield from sparse_minimum(v, expansion, objective.penalty.l1, guess))
    return v - solve(expansion.hessian, expansion.gradient), True


def exact_newton(inputs: SolverInput) -> Iterates:
    inputs, passes = yield from _start_from_a_sample(inputs)
    return (yield from guarded_newton(inputs, passes))


def _start_from_a_sample(inputs: SolverInput) -> Generator[None, None, tuple[SolverInput, float]]:
    """With full steps on many points, set out from the optimum of a sample."""
    objective, size = inputs.objective, int(len(inputs.y) * SAMPLE_SHARE)
    large = size >= max(SMALLEST_SAMPLE, 30 * len(inputs.start))
    if not (inputs.full_steps and large and objective.loss.curvature_change) or inputs.unbounded:
        return inputs, 0.0
    sample = objective.on(np.sort(np.random.default_rng(0).integers(len(inputs.y), size=size)))
    small, passes = yield from _start_from_a_sample(
        replace(inputs, y=sample.y, objective_if_any=sample)
    )
    guess, steps = Iterate(inputs.start), 0
    for iterate in guarded_newton(small, passes):
        guess, steps = iterate or guess, steps + (iterate is not None)
        yield None
        if steps == 20:  # A sample may be separable, or lack a rare class.
            return inputs, guess.passes * SAMPLE_SHARE
    return replace(inputs, start=guess.weights), guess.passes * SAMPLE_SHARE
