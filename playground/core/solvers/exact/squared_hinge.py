"""The squared-hinge SVM: Newton's method, and two rescues for when the margin stalls it."""

from collections.abc import Generator
from dataclasses import replace

import numpy as np

from playground.core.arrays import Floats
from playground.core.run import Ending
from playground.core.solvers.exact.interface import Iterate, Iterates, SolverInput, last_of
from playground.core.solvers.exact.newton import exact_newton, guarded_newton

SLOW_STEPS = 100


def squared_hinge(inputs: SolverInput) -> Iterates:
    last, ending = yield from _shown(exact_newton(inputs), Iterate(inputs.start), SLOW_STEPS)
    inputs = replace(inputs, full_steps=True)
    if ending is None:
        start, passes = yield from _through_softer_margins(inputs)
        rest = guarded_newton(replace(inputs, start=start), last.passes + passes)
        last, ending = yield from _shown(rest, last)

    # A far outlier can stick to the margin by a rounding error. Lift it off, and go on.
    lowest = np.inf if inputs.coordinates.design.typical.min() < 1e-6 else 0.0
    while ending is Ending.CONVERGED and (last.objective or 0.0) < lowest * (1 - 1e-9):
        lowest = last.objective or 0.0
        lifted = replace(inputs, start=last.weights * (1 + 1e-13))
        last, ending = yield from _shown(guarded_newton(lifted, last.passes), last)
    return ending or Ending.STALLED


def _through_softer_margins(inputs: SolverInput) -> Generator[None, None, tuple[Floats, float]]:
    """Under a huge C every step ends at the next point. Raising C by stages takes far fewer."""
    objective, v, passes = inputs.objective, np.zeros(len(inputs.start)), 0.0
    C = 10 * float((objective.penalty.l1 + objective.penalty.l2)[:-1].min())
    while C < objective.C:
        softer = replace(inputs, objective_if_any=replace(objective, C=C), start=v)
        last, _ = yield from last_of(guarded_newton(softer, passes), v)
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
