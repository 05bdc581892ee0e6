"""Newton's method without a Hessian: conjugate gradients find each step, and only roughly.

It ends when the duality gap proves the optimum. Without a penalty there is no such gap, and the
evidence is a step, solved to the last digits, that gains nothing. Within the tolerance, points near
the boundary can still change sides, so only a quick fit without a Hessian stops there.
"""

from collections.abc import Generator
from dataclasses import replace

import numpy as np

from playground.core.arrays import Floats
from playground.core.objective.objective import Objective
from playground.core.run import Ending
from playground.core.solvers.exact.interface import Iterate, Iterates, SolverInput, last_of
from playground.core.solvers.exact.large.active_set import ActiveSet
from playground.core.solvers.exact.large.duality import duality_gap
from playground.core.solvers.exact.large.line_search import moved
from playground.core.solvers.exact.large.preconditioner import Preconditioner
from playground.core.solvers.exact.large.quadratic import Quadratic, Work
from playground.core.solvers.exact.large.shortest_fit import shortest_fit
from playground.core.solvers.exact.large.smooth_step import SLOWED_PRODUCTS, smooth_step
from playground.core.solvers.exact.large.unscaled import can_go_unscaled, unscaled_steps

TOLERANCE = 1e-6  # Of the gap, relative to the optimum.
# The gap that a quick fit aims for, and a precise one. With a Hessian, more digits come cheaply.
AIMS, AIMS_WITH_HESSIAN = (TOLERANCE, 1e-13), (1e-10, 1e-16)
STAGE_FACTOR, STAGE_TOLERANCE = 5.0, 1e-2
MAX_ITERATIONS = 1_000
IDLE_ITERATIONS = 8  # So many without any gain end the run.


def guarded_newton_cg(inputs: SolverInput) -> Iterates:
    objective, work = inputs.objective, Work()
    if objective.loss.is_quadratic and not objective.penalty.reciprocal.any():
        return (yield from shortest_fit(inputs))
    preconditioner = Preconditioner(objective)
    aim = (AIMS_WITH_HESSIAN if preconditioner.patience else AIMS)[inputs.precise]
    v = objective.canonical(inputs.start)
    if not inputs.full_steps:
        v = yield from _slowed_steps(inputs, preconditioner, work)
    elif can_go_unscaled(objective):
        v, proved = yield from unscaled_steps(objective, v, work, aim, preconditioner.patience)
        if proved:
            return Ending.CONVERGED
    for C in [] if inputs.is_warm else _stages(objective):
        softer = yield from Quadratic.at(replace(objective, C=C), v, work)
        steps = _full_steps(softer, preconditioner, STAGE_TOLERANCE, STAGE_TOLERANCE)
        v = (yield from last_of(steps, v))[0].weights
    here = yield from Quadratic.at(objective, v, work)
    return (
        yield from _full_steps(
            here, preconditioner, TOLERANCE, aim, inputs.unbounded, inputs.is_warm
        )
    )


def _slowed_steps(
    inputs: SolverInput, preconditioner: Preconditioner, work: Work
) -> Generator[Iterate | None, None, Floats]:
    objective = inputs.objective
    here = yield from Quadratic.at(objective, objective.canonical(inputs.start), work)
    active_set = ActiveSet(np.zeros(len(here.v))) if objective.penalty.is_l1 else None
    for pace in inputs.slowed_paces():
        if active_set:
            step = (yield from active_set.minimum(here)) - here.v
        else:
            step, _ = yield from smooth_step(here, 0.0, SLOWED_PRODUCTS, preconditioner)
        here = yield from moved(here, step, pace)
        yield Iterate(here.v, here.value, work.passes)
    return here.v


def _stages(objective: Objective) -> list[float]:
    """Under a large C, each step ends at the next kink. Raising C by stages takes far fewer."""
    if not (objective.penalty.is_l1 or objective.loss.zero_beyond_margin):
        return []
    stiffness = objective.weight_range[1] * float(objective.penalty.reciprocal.max())
    count = int(np.log(max(stiffness, 1.0)) / np.log(STAGE_FACTOR))
    return [objective.C / STAGE_FACTOR**k for k in range(count, 0, -1)]


def _full_steps(
    here: Quadratic,
    preconditioner: Preconditioner,
    tolerance: float,
    aim: float,
    unbounded: bool = False,
    is_warm: bool = False,
) -> Iterates:
    """Once the gap is within the tolerance, they go on toward the aim while they gain."""
    objective, work = here.objective, here.work
    penalized = bool(objective.penalty.reciprocal.any())
    # Under a margin, the points that count change too, and waiting for the weights gains nothing.
    waits = is_warm and not objective.loss.zero_beyond_margin
    active_set = ActiveSet(here.v, waits) if objective.penalty.is_l1 else None
    gap = lowest = least_gap = np.inf
    idle, is_exact = 0, False
    for _ in range(MAX_ITERATIONS):
        if active_set:
            step = (yield from active_set.minimum(here)) - here.v
        else:
            needed = aim / 2 * here.value / gap if gap else 0.0
            step, is_exact = yield from smooth_step(here, needed, preconditioner=preconditioner)
        decrement = -float(here.gradient.dot(step))
        if unbounded and decrement <= 1e-5 * objective.weight_range[0]:
            return Ending.NO_OPTIMUM
        here = yield from moved(here, step)
        yield Iterate(here.v, here.value, work.passes)
        if unbounded:
            continue
        if penalized:
            gains = decrement > 1e-15 * here.value and not idle
            wanted = aim if gains else tolerance
            gap = yield from duality_gap(here, wanted * here.value)
            has_its_zeros = not active_set or active_set.has_its_zeros(here.v)
            if gap <= wanted * (here.value - gap) and has_its_zeros:
                return Ending.CONVERGED
        elif is_exact and decrement <= 1e-12 * here.value:
            return Ending.CONVERGED
        idle = 0 if here.value < lowest * (1 - 1e-11) or gap < 0.7 * least_gap else idle + 1
        lowest, least_gap = min(lowest, here.value), min(least_gap, gap)
        if idle == IDLE_ITERATIONS:
            break
    return Ending.STALLED
