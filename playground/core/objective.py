"""The objective that a model's settings stand for."""

import numpy as np

from playground.core.arrays import Floats
from playground.core.criterion import Criterion, Labels, SoftmaxCriterion, SquaresCriterion
from playground.core.losses import SQUARED, softmax
from playground.core.model import Model
from playground.core.problem import Problem
from playground.core.scoring import scores
from playground.core.space import Space, blocks, moments


def objective_value(problem: Problem, model: Model, weights: Floats) -> float | None:
    """The objective at any weights (K, d+1) in the data's units. None where the model has none."""
    spec, X, y = model.spec, problem.train.X, problem.train.y
    if not spec.has_objective:
        return None
    l1, l2, C = coefficients(model, len(y))
    w = weights[:, :-1] * moments(X)[1] if model.standardize and len(y) else weights[:, :-1]
    total = l1 * float(np.abs(w).sum()) + l2 * float(np.vdot(w, w)) / 2
    if spec.loss is None:
        return total
    positives = np.array(problem.positives)[:, None]
    for rows in blocks(len(y), len(weights), budget=32_768):
        score = scores(weights, X[rows])
        if model.is_softmax(len(problem.classes)):
            total += C * softmax(score, y[rows])[0]
        else:
            margins = score * (2.0 * (y[rows] == positives) - 1)
            total += C * float(spec.loss.value(margins).sum())
    return total


def margin_loss(model: Model, margins: Floats) -> Floats | None:
    """What one point costs at each label × score. None for LDA and the maximum margin."""
    curve = model.spec.loss.value if model.spec.loss else model.spec.implied_loss
    return curve(np.asarray(margins, dtype=np.float64)) if curve else None


def coefficients(model: Model, rows: int) -> tuple[float, float, float]:
    """(l1, l2, C) in  l1‖w‖₁ + ½ l2‖w‖² + C Σ loss,  by scikit-learn's conventions."""
    if model.penalty == "none":
        return 0.0, 0.0, 1.0
    if model.spec.strength == "alpha":
        lasso, ridge = (model.alpha, 0.0, 0.5 / max(rows, 1)), (0.0, 2 * model.alpha, 1.0)
        return lasso if model.penalty == "l1" else ridge
    C = model.strength or 1.0
    return (1.0, 0.0, C) if model.penalty == "l1" else (0.0, 1.0, C)


def criterion_for(model: Model, space: Space, y: Labels, rows: int = 1) -> Criterion | None:
    """The objective in a solver's coordinates. More than one row of weights means softmax."""
    if model.spec.loss is None:
        return None
    l1, l2, C = coefficients(model, len(y))
    stretch = np.zeros((rows, len(space.A)))
    stretch[:, :-1] = space.stretch
    flat = stretch.ravel()
    squares = model.spec.loss is SQUARED
    kind = SoftmaxCriterion if rows > 1 else SquaresCriterion if squares else Criterion
    return kind(space.A, y, model.spec.loss, C, l1 * flat, l2 * flat * flat)
