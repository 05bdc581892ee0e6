"""The squared-hinge SVM: Newton's method, and two rescues for when the margin stalls it."""

from collections.abc import Generator
from dataclasses import replace

import numpy as np

from playground.core.arrays import Floats
from playground.core.run import Ending
from playground.core.solvers.job import Iterate, Iterates, Job, last_of
from playground.core.solvers.newton import newton, plain_newton

CRAWLING = 100


def squared_hinge(job: Job) -> Iterates:
    last, ending = yield from _shown(newton(job), Iterate(job.start), CRAWLING)
    job = replace(job, full_steps=True)
    if ending is None:
        start, passes = yield from _through_softer_margins(job)
        rest = plain_newton(replace(job, start=start), last.passes + passes)
        last, ending = yield from _shown(rest, last)

    # A far outlier can stick to the margin by a rounding error. Lift it off, and go on.
    lowest = np.inf if job.space.typical.min() < 1e-6 else 0.0
    while ending is Ending.CONVERGED and (last.objective or 0.0) < lowest * (1 - 1e-9):
        lowest = last.objective or 0.0
        lifted = replace(job, start=last.weights * (1 + 1e-13))
        last, ending = yield from _shown(plain_newton(lifted, last.passes), last)
    return ending or Ending.STALLED


def _through_softer_margins(job: Job) -> Generator[None, None, tuple[Floats, float]]:
    """Under a huge C every step ends at the next point. Raising C by stages takes far fewer."""
    objective, v, passes = job.objective, np.zeros(len(job.start)), 0.0
    C = 10 * float((objective.l1 + objective.l2)[:-1].min())
    while C < objective.C:
        softer = replace(job, criterion=replace(objective, C=C), start=v)
        last, _ = yield from last_of(plain_newton(softer, passes), v)
        v, passes, C = last.weights, last.passes, 30 * C
    return v, passes


def _shown(
    iterates: Iterates, last: Iterate, limit: float = np.inf
) -> Generator[Iterate | None, None, tuple[Iterate, Ending | None]]:
    """Pass the steps on, and return the last. The ending is None if they reach the limit."""
    while limit > 0:
        try:
            iterate = next(iterates)
        except StopIteration as stop:
            return last, stop.value
        last, limit = iterate or last, limit - (iterate is not None)
        yield iterate
    return last, None
