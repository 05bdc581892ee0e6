"""From a problem and a model's settings to running solvers, one for each one-vs-rest class."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Floats, Targets
from playground.core.data.problem import Problem
from playground.core.data.target import TargetKind
from playground.core.matrix import Matrix, dense
from playground.core.models.algorithms import Method
from playground.core.models.method_choice import automatic_method
from playground.core.models.model import Model
from playground.core.models.model_objective import coefficients, objective_for, point_weights
from playground.core.objective.point_weights import PointWeights
from playground.core.solvers.exact.condensed import condensed
from playground.core.solvers.exact.coordinates import (
    Coordinates,
    given_coordinates,
    implicit_coordinates,
    scaled_coordinates,
    standardized_coordinates,
)
from playground.core.solvers.exact.decorrelation import decorrelated
from playground.core.solvers.exact.interface import Iterates, SolverInput
from playground.core.solvers.exact.large.no_optimum import lacks_optimum
from playground.core.solvers.exact.noise import optimum_floor, sum_floor
from playground.core.solvers.exact.target_units import TargetUnits, scaled_target
from playground.core.training.convergence import NUMBER_TOLERANCE, TOLERANCE, until_optimal
from playground.core.training.has_optimum import has_optimum
from playground.core.training.starts import (
    random_boundary,
    random_line,
    scaled_down,
    without_constants,
)


@dataclass(frozen=True, eq=False)
class Subproblem:
    """One solver at work: on one class against the rest, or on all the classes."""

    inputs: SolverInput
    iterates: Iterates
    exact: bool  # It works in well-scaled coordinates, and ends on an optimum to the last digits.
    positive: int | None  # The class that it sets against the rest, if there are several.


class _Data(NamedTuple):
    """The training points as the solvers see them."""

    coordinates: Coordinates  # Those that the chosen solver works in.
    unturned: Coordinates  # Centered and scaled, if the method allows it…
    well_scaled: Coordinates  # …and then turned, if features nearly repeat each other.
    targets: Sequence[Targets]  # For each subproblem.


def set_up(
    problem: Problem,
    model: Model,
    seed: int,
    precise: bool = False,
    warm_start: Floats | None = None,
) -> Generator[None, None, list[Subproblem]]:
    spec, is_number = model.spec, problem.kind is TargetKind.NUMBER
    random_start = random_line if is_number else random_boundary
    tolerance = NUMBER_TOLERANCE if is_number else TOLERANCE
    exact = spec.method.rescales and not model.descent
    rate = model.rate if "rate" in model.active_settings else None
    start = model.start_on(problem.features, problem.pixels)
    weighted = point_weights(problem, model)
    joint = is_number or model.fits_together(len(problem.classes))
    positives: Sequence[int | None] = [None] if joint else problem.positives
    coordinates, base, turned, all_targets = yield from _data(problem, model, positives, weighted)
    automatic = automatic_method(problem, model)
    rows = len(problem.positives) if joint else 1
    subproblems = []
    for k, (positive, targets) in enumerate(zip(positives, all_targets, strict=True)):
        objective = objective_for(model, coordinates, targets, rows, weighted)
        floor = (
            optimum_floor(coordinates, objective) if exact else np.zeros(coordinates.design.size)
        )
        inputs = SolverInput(
            coordinates,
            targets,
            np.zeros(rows * coordinates.design.size),
            objective,
            floor if spec.has_objective or exact else sum_floor(coordinates, rate or 1.0),
            seed,
            rate,
            model.shuffle,
            model.full_steps,
            problem.features.terms,
            unbounded=(yield from _unbounded(model, automatic, base, targets, rows)),
            point_weights=weighted,
            precise=precise,
        )
        if warm_start is not None:
            own = coordinates.from_data(warm_start[k : k + rows]).ravel()
            inputs = replace(inputs, start=own, is_warm=True)
        elif isinstance(start, tuple):
            inputs = replace(
                inputs, start=np.tile(coordinates.from_data(np.array(start, float)), rows)
            )
        elif start == "random":
            inputs = replace(inputs, start=random_start(inputs, positive or 0))
        elif is_number:
            inputs = replace(inputs, start=coordinates.from_data(inputs.start))
        several = positive if len(problem.classes) > 2 else None
        iterates = _iterates(model, automatic, inputs, turned, tolerance)
        subproblems.append(Subproblem(inputs, iterates, exact, several))
        yield None
    return subproblems


def _data(
    problem: Problem, model: Model, positives: Sequence[int | None], weighted: PointWeights | None
) -> Generator[None, None, _Data]:
    spec, X, y = model.spec, problem.train.X, problem.train.y
    is_number, targets = problem.kind is TargetKind.NUMBER, []
    for positive in positives:
        targets.append(y if positive is None else _signs(y == positive))
        yield None
    forms_hessian = automatic_method(problem, model).needs_array
    if forms_hessian:
        X = dense(X)
    squares = forms_hessian and spec.loss and spec.loss.is_quadratic
    squares = squares and not (model.descent or weighted)
    if squares and (few := (yield from condensed(X, targets, model.standardize, is_number))):
        return _Data(few[0], few[0], few[0], few[1])

    units = TargetUnits()
    if is_number:
        targets[0], units = scaled_target(y)
    place = scaled_coordinates if forms_hessian else implicit_coordinates
    place = place if spec.method.rescales else given_coordinates
    base = replace((yield from place(X, model.standardize)), target=units)
    # Turning the axes would change an L1 penalty.
    turns = forms_hessian and spec.loss and model.penalty != "l1"
    turned = (yield from decorrelated(base)) if turns else base
    if not model.descent:
        return _Data(turned, base, turned, targets)
    own = yield from _descent_coordinates(X, model, weighted)
    return _Data(replace(own, target=units), base, turned, targets)


def _descent_coordinates(
    X: Matrix, model: Model, weighted: PointWeights | None
) -> Generator[None, None, Coordinates]:
    """One rate in standardized coordinates is a rate of its own for each feature."""
    if not model.scales_rate:
        return given_coordinates(X, model.standardize)
    assert model.spec.loss
    _, l2, C = coefficients(model, X.shape[0], weighted)
    # On a tiny feature the penalty curves more than the loss, and would set the rate for all.
    least = (l2 / (C * X.shape[0] * model.spec.loss.typical_curvature)) ** 0.5
    return standardized_coordinates(X, model.standardize, least)


def _signs(positive: Targets) -> Targets:
    # Floats multiply faster, but 32 classes of a million would take 256 MB.
    signs: Targets = 2 * positive.view(np.int8) - 1
    return signs.astype(np.float64) if len(signs) <= 50_000 else signs


def _unbounded(
    model: Model, automatic: Method, coordinates: Coordinates, y: Targets, rows: int
) -> Generator[None, None, bool]:
    loss = model.spec.loss
    if not (loss and loss.may_lack_optimum) or model.penalty != "none":
        return False
    if not automatic.needs_array:
        objective = objective_for(model, coordinates, y, rows)
        assert objective
        return (yield from lacks_optimum(objective))
    numbers = y if rows > 1 else (y > 0).view(np.int8)
    return not (yield from has_optimum(coordinates, numbers, max(rows, 2)))


def _iterates(
    model: Model, automatic: Method, inputs: SolverInput, well_scaled: Coordinates, tolerance: float
) -> Iterates:
    if model.descent:
        return until_optimal(model, automatic, inputs, well_scaled, tolerance)
    if inputs.objective_if_any and isinstance(model.start, tuple):
        start = scaled_down(inputs.objective, inputs.start)
        if not automatic.needs_array:  # Rough steps would never bring these to exactly zero.
            start = without_constants(inputs.objective, start)
        inputs = replace(inputs, start=start)
    return automatic.solve(inputs)
