"""From a problem and a model's settings to running solvers, one for each one-vs-rest class."""

from collections.abc import Generator
from dataclasses import dataclass, replace

import numpy as np

from playground.core.arrays import Floats, Targets
from playground.core.data.problem import Problem
from playground.core.models.model import Model
from playground.core.models.model_objective import coefficients, objective_for, point_weights
from playground.core.objective.point_weights import PointWeights
from playground.core.solvers.exact.coordinates import (
    Coordinates,
    given_coordinates,
    scaled_coordinates,
    standardized_coordinates,
)
from playground.core.solvers.exact.decorrelation import decorrelated
from playground.core.solvers.exact.interface import Iterates, SolverInput
from playground.core.solvers.exact.noise import optimum_floor, sum_floor
from playground.core.training.convergence import until_optimal
from playground.core.training.has_optimum import has_optimum
from playground.core.training.starts import random_start, scaled_down


@dataclass(frozen=True, eq=False)
class Subproblem:
    """One solver at work: on one class against the rest, or on all the classes."""

    inputs: SolverInput
    iterates: Iterates
    exact: bool  # It works in well-scaled coordinates, and ends on an optimum to the last digits.
    positive: int | None  # The class that it sets against the rest, if there are several.


def set_up(problem: Problem, model: Model, seed: int) -> Generator[None, None, list[Subproblem]]:
    spec, X, y = model.spec, problem.train.X, problem.train.y
    exact = spec.method.rescales and not model.descent
    rate = model.rate if "rate" in model.active_settings else None
    start, weighted = model.first_guess, point_weights(problem, model)
    base = yield from (scaled_coordinates if spec.method.rescales else given_coordinates)(
        X, model.standardize
    )
    # Turning the axes would change an L1 penalty.
    turned = (yield from decorrelated(base)) if spec.loss and model.penalty != "l1" else base
    coordinates = (yield from _descent_coordinates(X, model, weighted)) if model.descent else turned
    joint = model.fits_together(len(problem.classes))
    rows = len(problem.positives) if joint else 1
    subproblems = []
    for positive in [None] if joint else problem.positives:
        targets = y if positive is None else _signs(y == positive)
        objective = objective_for(model, coordinates, targets, rows, weighted)
        floor = optimum_floor(coordinates, objective) if exact else np.zeros(len(coordinates.A))
        inputs = SolverInput(
            coordinates,
            targets,
            np.zeros(rows * len(coordinates.A)),
            objective,
            floor if spec.has_objective or exact else sum_floor(coordinates, rate or 1.0),
            seed,
            rate,
            model.shuffle,
            model.full_steps,
            problem.features.terms,
            unbounded=(yield from _unbounded(model, base, targets, rows)),
            point_weights=weighted,
        )
        if isinstance(start, tuple):
            inputs = replace(
                inputs, start=np.tile(coordinates.from_data(np.array(start, float)), rows)
            )
        elif start == "random":
            inputs = replace(inputs, start=random_start(inputs, positive or 0))
        several = positive if len(problem.classes) > 2 else None
        subproblems.append(Subproblem(inputs, _iterates(model, inputs, turned), exact, several))
        yield None
    return subproblems


def _descent_coordinates(
    X: Floats, model: Model, weighted: PointWeights | None
) -> Generator[None, None, Coordinates]:
    """One rate in standardized coordinates is a rate of its own for each feature."""
    if not model.scales_rate:
        return given_coordinates(X, model.standardize)
    assert model.spec.loss
    _, l2, C = coefficients(model, len(X), weighted)
    # On a tiny feature the penalty curves more than the loss, and would set the rate for all.
    least = (l2 / (C * len(X) * model.spec.loss.typical_curvature)) ** 0.5
    return standardized_coordinates(X, model.standardize, least)


def _signs(positive: Targets) -> Targets:
    # Floats multiply faster, but 32 classes of a million would take 256 MB.
    signs: Targets = 2 * positive.view(np.int8) - 1
    return signs.astype(np.float64) if len(signs) <= 50_000 else signs


def _unbounded(
    model: Model, coordinates: Coordinates, y: Targets, rows: int
) -> Generator[None, None, bool]:
    loss = model.spec.loss
    if not (loss and loss.may_lack_optimum) or model.penalty != "none":
        return False
    numbers = y if rows > 1 else (y > 0).view(np.int8)
    return not (yield from has_optimum(coordinates, numbers, max(rows, 2)))


def _iterates(model: Model, inputs: SolverInput, well_scaled: Coordinates) -> Iterates:
    if model.descent:
        return until_optimal(model, inputs, well_scaled)
    if inputs.objective_if_any and isinstance(model.start, tuple):
        inputs = replace(inputs, start=scaled_down(inputs.objective, inputs.start))
    return model.method.solve(inputs)
