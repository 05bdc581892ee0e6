"""When gradient descent, SGD and SAG have converged, or diverged. They never stop by themselves."""

import numpy as np

from playground.core.models.algorithms import Method
from playground.core.models.model import Model
from playground.core.models.model_objective import objective_for
from playground.core.run import Ending
from playground.core.solvers.exact.coordinates import Coordinates
from playground.core.solvers.exact.interface import Iterates, SolverInput, last_of
from playground.core.solvers.exact.noise import optimum_floor, without_noise

TOLERANCE = 1e-8  # Of the objective, relative to the optimal one.
NUMBER_TOLERANCE = 1e-11  # A number's weights are read to five digits, and go with its root.
DIVERGENCE = 1e6


def until_optimal(
    model: Model, automatic: Method, inputs: SolverInput, well_scaled: Coordinates, tolerance: float
) -> Iterates:
    """Descend until the optimum is reached, which the automatic solver finds first.

    A small gradient would prove nothing: on badly scaled features it is small long before.
    """
    objective, origin = inputs.objective, np.zeros(len(inputs.start))
    goal, zeros = -np.inf, origin != 0
    if not inputs.unbounded:
        rows = len(origin) // well_scaled.design.size
        same = objective_for(model, well_scaled, inputs.y, rows, inputs.point_weights)
        floor = optimum_floor(well_scaled, same)
        exact = SolverInput(well_scaled, inputs.y, origin, same, floor, full_steps=True)
        best, ending = yield from last_of(automatic.solve(exact), origin)
        if ending is Ending.CONVERGED and best.objective is not None:
            goal = best.objective * (1 + tolerance)
            if model.penalty == "none" or not inputs.y.any():
                # A perfect fit has no relative error to measure.
                goal += 1e-20 * objective.total_weight
            optimum = without_noise(well_scaled, best.weights, floor)
            optimum[:, -1] -= well_scaled.target.center
            optimum[:, -1] += optimum[:, :-1] @ inputs.coordinates.center
            zeros = optimum.ravel() == 0
    start = yield from objective.value(inputs.start)
    ceiling = DIVERGENCE * (start if start > goal else (yield from objective.value(origin)))
    for iterate in model.method.solve(inputs):
        if iterate is None or iterate.objective is None:
            yield None
        elif iterate.objective <= goal:
            # What is left of a weight whose optimum is zero would still draw a line.
            v = np.where(zeros, 0.0, iterate.weights)
            value = yield from objective.value(v)
            yield iterate._replace(weights=v, objective=value) if value <= goal else iterate
            return Ending.CONVERGED
        else:
            yield iterate
            if not iterate.objective <= ceiling:
                break
    return Ending.DIVERGED
