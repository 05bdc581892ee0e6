"""The objective that a model's settings stand for."""

import numpy as np

from playground.core.arrays import Floats, Targets
from playground.core.data.moments import usable_scale
from playground.core.data.problem import Problem
from playground.core.data.target import TargetKind
from playground.core.matrix import row_blocks, row_range
from playground.core.models.class_weights import weights_of_classes
from playground.core.models.model import Model
from playground.core.objective.losses import softmax
from playground.core.objective.objective import Objective, SoftmaxObjective, SquaresObjective
from playground.core.objective.penalty import Penalty
from playground.core.objective.point_weights import PointWeights
from playground.core.objective.residuals import mean_squared_error
from playground.core.scoring import scores
from playground.core.solvers.exact.coordinates import Coordinates
from playground.core.task import finish


def objective_value(problem: Problem, model: Model, weights: Floats) -> float | None:
    """The objective at any weights (K, d+1) in the data's units. None where the model has none."""
    spec, X, y = model.spec, problem.train.X, problem.train.y
    if not spec.has_objective:
        return None
    weighted = point_weights(problem, model)
    l1, l2, C = coefficients(model, len(y), weighted)
    w = (
        weights[:, :-1] * usable_scale(problem.train.spread)
        if model.standardize and len(y)
        else weights[:, :-1]
    )
    total = l1 * float(np.abs(w).sum()) + l2 * float(np.vdot(w, w)) / 2
    if spec.loss is None:
        return total
    if problem.kind is TargetKind.NUMBER:
        return total + C * len(y) * (finish(mean_squared_error(weights, problem.train)) or 0.0)
    positives = np.array(problem.positives)[:, None]
    for rows in row_blocks(X, len(weights)):
        score = scores(weights, row_range(X, rows), problem.train.reach)
        s = weighted.relative_at(rows) if weighted else None
        if model.is_softmax(len(problem.classes)):
            total += C * softmax(score, y[rows], s)[0]
        else:
            losses = spec.loss.finite_value(2.0 * (y[rows] == positives) - 1, score)
            total += C * float((losses if s is None else losses * s).sum())
    return total


def point_weights(problem: Problem, model: Model) -> PointWeights | None:
    """Those of the training points, or None where each weighs 1."""
    of_classes = weights_of_classes(model.weighting, problem)
    return None if of_classes is None else PointWeights(of_classes, problem.train.y)


def coefficients(
    model: Model, rows: int, weighted: PointWeights | None = None
) -> tuple[float, float, float]:
    """(l1, l2, C) in  l1‖w‖₁ + ½ l2‖w‖² + C Σ s loss,  by scikit-learn's conventions.

    s is `weighted.relative`, whose mean is 1.
    """
    mean = weighted.mean if weighted else 1.0
    if model.penalty == "none":
        return 0.0, 0.0, mean
    if model.spec.strength == "alpha":
        lasso, ridge = (model.alpha, 0.0, 0.5 / max(rows, 1)), (0.0, 2 * model.alpha, mean)
        return lasso if model.penalty == "l1" else ridge
    C = (model.strength or 1.0) * mean
    return (1.0, 0.0, C) if model.penalty == "l1" else (0.0, 1.0, C)


def objective_for(
    model: Model,
    coordinates: Coordinates,
    y: Targets,
    rows: int = 1,
    weighted: PointWeights | None = None,
) -> Objective | None:
    """The objective in a solver's coordinates. More than one row of weights means softmax."""
    if model.spec.loss is None:
        return None
    l1, l2, C = coefficients(model, coordinates.X.shape[0], weighted)
    l1 /= coordinates.target.scale  # The other terms are squares, and shrink alike.
    C *= coordinates.X.shape[0] / len(y)  # A few points may stand for all.
    stretch = np.zeros((rows, coordinates.design.size))
    stretch[:, :-1] = coordinates.stretch
    flat = stretch.ravel()
    squares = model.spec.loss.is_quadratic
    kind = SoftmaxObjective if rows > 1 else SquaresObjective if squares else Objective
    penalty = Penalty(l1 * flat, l2 * flat * flat)
    return kind(
        coordinates.design, y, model.spec.loss, penalty, C, weighted.relative if weighted else None
    )
