"""Least squares without a penalty and without a Hessian. Of many best fits, it takes the shortest.

From zero, conjugate gradients only ever add points to the weights, and so never leave the space
in which the shortest w lies. Each step goes toward the best that they have found so far.
"""

import numpy as np

from playground.core.run import Ending
from playground.core.solvers.exact.interface import Iterate, Iterates, SolverInput
from playground.core.solvers.exact.large.conjugate_gradients import conjugate_gradients
from playground.core.solvers.exact.large.quadratic import Quadratic, Work
from playground.core.solvers.exact.large.smooth_step import SLOWED_PRODUCTS

MAX_ITERATIONS = 50
MOST_PRODUCTS = 5_000
FLAT = 1e-18  # The squared gradient, over the curvature and relative to the objective.
PERFECT = 1e-22  # A mean squared error that is next to rounding.


def shortest_fit(inputs: SolverInput) -> Iterates:
    objective, work, v = inputs.objective, Work(), inputs.start
    best = yield from Quadratic.at(objective, np.zeros(len(v)), work)
    # Any other preconditioner would change what "shortest" means.
    inverse = inputs.coordinates.stretch**-2
    inverse = np.append(inverse, inverse.max()) / inverse.max() / objective.total_weight
    for k in range(MAX_ITERATIONS):
        pace = inputs.pace(k)
        if not _is_optimal(best):
            enough = 1e-6 * float(best.gradient.dot(inverse * best.gradient))
            most = MOST_PRODUCTS if pace == 1 else SLOWED_PRODUCTS
            step, _ = yield from conjugate_gradients(
                best.times, -best.gradient, inverse, enough, most
            )
            best = yield from Quadratic.at(objective, best.v + step, work)
        v = best.v + (1 - pace) * (v - best.v)
        yield Iterate(v, (yield from objective.value(v)), work.passes)
        if pace == 1 and _is_optimal(best):
            return Ending.CONVERGED
    return Ending.STALLED


def _is_optimal(here: Quadratic) -> bool:
    weight, gradient = here.objective.total_weight, here.gradient
    return here.value <= PERFECT * weight or gradient.dot(gradient) <= FLAT * here.value * weight
