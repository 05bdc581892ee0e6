"""What each training point does for an SVM of two classes: its slack and its dual coefficient.

At the optimum  w = Σ αᵢ yᵢ xᵢ  and  Σ αᵢ yᵢ = 0,  with x standardized if the model is. A point
beyond the margin has α = 0. One inside it pulls with the slope of its loss: C for the hinge, 2Cξ
for its square. The points on the margin share what is left, and that is a linear system.
"""

from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Mask, Targets, blocks
from playground.core.data.moments import moments
from playground.core.data.problem import Problem
from playground.core.matrix import Matrix, dense, row_blocks, row_range
from playground.core.models.method_choice import method_for
from playground.core.models.model import Model
from playground.core.models.model_objective import coefficients, point_weights
from playground.core.scoring import scores
from playground.core.solvers.exact.linear_system import triangle
from playground.core.task import Task

# A margin this near to 1 is 1. The exact solver needs the first, and gradient descent the last.
_ON_MARGIN = (1e-9, 1e-7, 1e-5, 1e-3)
_BALANCED = 1e-6  # What may be left of the pulls, relative to their sum.


@dataclass(frozen=True, eq=False)
class Support:
    """For each training point, in the order of `Problem.train`."""

    slack: Floats  # ξ = max(0, 1 − y·f)
    dual: Floats  # α ≥ 0; scikit-learn's `dual_coef_` is y·α
    vectors: Mask  # The support vectors: on the margin or inside it. A few may have α = 0.


def are_support_vectors(weights: Floats, X: Matrix, later: Targets | Mask) -> Mask:
    """On the margin to within a solver's accuracy, or inside it. `later` is 1 for y = +1."""
    found: Mask = scores(weights, X)[0] * (2 * later - 1) <= 1 + 1e-5
    return found


def support(problem: Problem, model: Model, weights: Floats) -> Task[Support | None]:
    """For a converged model with margins. None if no duals fit the weights (1, d+1).

    Where many duals fit, as with repeated points, these are the most even ones. The hinge
    has none on a large problem.
    """
    X, y = problem.train.X, 2.0 * problem.train.y - 1
    gap = np.empty(len(y))
    for cut in row_blocks(X):
        gap[cut] = 1 - y[cut] * scores(weights, row_range(X, cut))[0]
        yield None
    weighted, loss = point_weights(problem, model), model.spec.loss
    C = coefficients(model, len(y), weighted)[2] if loss else np.inf
    costs = C * weighted.relative if weighted else np.full(len(y), C)
    if loss and not loss.has_kink:
        return Support(np.maximum(gap, 0), -costs * y * loss.slope(y, y * (1 - gap)), gap >= 0)

    if not method_for(problem, model).needs_array:
        return None  # The linear system is as large as the Hessian that training did without.
    X = dense(X)
    center, spread = np.empty((2, problem.dimension))
    for block in blocks(problem.dimension, len(y)):
        center[block], spread[block] = moments(X[:, block])
        yield None
    # Centered and scaled, the equations are  Σ αᵢ yᵢ (zᵢ, 1) = pull.
    pull = np.append(weights[0, :-1] * (spread if model.standardize else 1 / spread), 0)

    def columns(rows: Mask, cut: slice) -> Floats:
        Z = (X[cut][rows[cut]] - center) / spread
        signed: Floats = np.vstack([Z.T, np.ones(len(Z))]) * y[cut][rows[cut]]
        return signed

    for tolerance in _ON_MARGIN:
        on, inside = np.abs(gap) <= tolerance, gap > tolerance
        if loss is None and inside.any():
            continue
        dual, rest = np.where(inside, costs, 0.0), pull.copy()
        for cut in blocks(len(y), problem.dimension, budget=131_072):
            rest -= columns(inside, cut) @ dual[cut][inside[cut]]
            yield None
        M = columns(on, slice(None))
        dual[on] = yield from _shares(M, rest, costs[on])
        if np.abs(M @ dual[on] - rest).max() <= _BALANCED * dual.sum():
            return Support(np.where(inside, gap, 0.0), dual, on | inside)
    return None


def _shares(M: Floats, total: Floats, most: Floats) -> Task[Floats]:
    """The shortest α with  M α = total  and  0 ≤ α ≤ most.

    It has the form clip(λ M), so Newton's method need only find λ, one number for each equation.
    """
    if not len(most):
        return most
    _, sizes, axes = np.linalg.svd(triangle(M.T), full_matrices=False)
    kept = sizes > 1e-10 * sizes[0]
    turn = axes[kept] / sizes[kept, None]
    Q, total = turn @ M, turn @ total  # The same equations, with orthonormal rows.
    wanted, size = total @ Q, float(np.linalg.norm(total))
    for _ in range(100):
        yield None
        alpha: Floats = np.clip(wanted, 0, most)
        missing = total - Q @ alpha
        if np.linalg.norm(missing) <= 1e-11 * size or len(Q) == len(most):
            break
        free = Q[:, wanted == alpha]
        step = np.linalg.solve(free @ free.T + 1e-9 * np.eye(len(Q)), missing)
        change, low, high, share = step @ Q, 0.0, 1.0, 1.0
        for _ in range(60):  # Bisect for the place where the step has made up what was missing.
            if step @ total >= change @ np.clip(wanted + share * change, 0, most):
                low = share
            else:
                high = share
            if high - low <= 1e-3 * low:
                break
            share = (low + high) / 2
            yield None
        wanted = wanted + low * change
    return alpha
