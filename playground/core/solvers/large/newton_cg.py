"""Newton's method without a Hessian: conjugate gradients find each step, roughly at first.

It ends when the duality gap proves the optimum. Without a penalty there is no such gap, and the
evidence is a step, solved to the last digits, that gains nothing.
"""

from collections.abc import Generator

import numpy as np

from playground.core.run import Ending
from playground.core.solvers.exact.interface import Iterate, Iterates, SolverInput
from playground.core.solvers.large.duality import duality_gap
from playground.core.solvers.large.line_search import line_search
from playground.core.solvers.large.newton_steps import Step, steps_for
from playground.core.solvers.large.quadratic import Quadratic, Work, scores_of

TOLERANCE = 1e-6  # Of the gap, relative to the optimum.
MAX_ITERATIONS = 1_000
IDLE_ITERATIONS = 8  # So many without any gain end the run.


def guarded_newton_cg(inputs: SolverInput) -> Iterates:
    objective, work = inputs.objective, Work()
    here = yield from Quadratic.at(objective, objective.canonical(inputs.start), work)
    steps = steps_for(objective)
    lowest, least_gap, idle = np.inf, np.inf, 0
    for k in range(MAX_ITERATIONS):
        pace = inputs.pace(k)
        step = yield from steps.next(here, pace)
        if inputs.unbounded and step.gain <= 1e-5 * objective.weight_range[0] and pace == 1:
            return Ending.NO_OPTIMUM
        here = yield from moved(here, step, pace)
        yield Iterate(here.v, here.value, work.passes)
        if pace < 1 or inputs.unbounded:
            continue
        gap = yield from _gap(here, step)
        if gap <= TOLERANCE * (here.value - gap):
            return Ending.CONVERGED
        idle = 0 if here.value < lowest * (1 - 1e-11) or gap < 0.7 * least_gap else idle + 1
        lowest, least_gap = min(lowest, here.value), min(least_gap, gap)
        if idle == IDLE_ITERATIONS:
            break
    return Ending.STALLED


def moved(here: Quadratic, step: Step, pace: float = 1.0) -> Generator[None, None, Quadratic]:
    objective = here.objective
    change = yield from scores_of(objective, step.move)
    longest = pace if pace < 1 or not step.may_lengthen else 16.0
    share, losses = yield from line_search(here, step.move, change, pace, longest)
    return (yield from Quadratic.at(objective, here.v + share * step.move, here.work, losses))


def _gap(here: Quadratic, step: Step) -> Generator[None, None, float]:
    objective = here.objective
    if objective.penalty.reciprocal.any():
        return (yield from duality_gap(here, TOLERANCE * here.value))
    perfect = here.value <= 1e-22 * objective.total_weight and not objective.loss.may_lack_optimum
    return 0.0 if perfect else 1e6 * step.gain if step.is_exact else np.inf
