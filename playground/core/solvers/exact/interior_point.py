"""The SVM by a primal-dual interior-point method (Mehrotra's predictor and corrector).

    minimize ½ Σ l2ⱼ vⱼ² + Σ Cᵢ ξᵢ   with   marginᵢ + ξᵢ − sᵢ = 1,   ξ ≥ 0,   s ≥ 0

ξ is how far a point intrudes and s how much room it has to spare. Each has a dual: α for s, and
β = C − α for ξ. At the optimum l2·v = Σ αᵢ yᵢ (xᵢ, 1), and every product αs and βξ is zero. The
method keeps all four positive and takes Newton steps that shrink the products together. Their sum,
the gap, bounds the distance from the optimal objective.
"""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from playground.core.arrays import Floats
from playground.core.solvers.exact.interface import SolverInput
from playground.core.solvers.exact.linear_system import inverse_root

MAX_ITERATIONS = 1_000


class Interior(NamedTuple):
    v: Floats
    slack: Floats  # (2, n): s and ξ
    dual: Floats  # (2, n): α and β
    value: float  # The objective at v.
    error_bound: float  # How far above the optimum it may be, relative to it.


def interior_point(
    inputs: SolverInput, M: Floats, costs: Floats, v: Floats
) -> Generator[Interior | None, None, None]:
    """Iterates for as long as they are wanted. M (d+1, n) holds yᵢ (xᵢ, 1): the margins are v M."""
    l2 = inputs.objective.penalty.l2
    spare = v @ M - 1
    slack = np.maximum([spare, -spare], 0.0) + 1 + np.abs(spare).mean()
    dual = np.array([costs, costs]) / 2
    force = l2 * v - M.dot(dual[0])
    unbalanced = False

    for k in range(MAX_ITERATIONS):
        ratio = slack / dual
        stiffness = 1 / (ratio[0] + ratio[1])
        W = yield from inverse_root(M, stiffness, l2)

        # Predict: how small would the gap get, if we aimed every product at zero?
        gap = float(np.vdot(slack, dual))
        _, d_slack, d_dual = _direction(M, W, force, ratio, stiffness, -slack)
        share = min(1.0, _room(slack, d_slack, dual, d_dual))
        predicted = float(np.vdot(slack + share * d_slack, dual + share * d_dual))

        # Correct: aim lower the better that went, and allow for the error of the prediction.
        aim = (predicted / gap) ** 3 * gap / slack.size
        aimed = (aim - share * d_slack * d_dual) / dual - slack
        d_v, d_slack, d_dual = _direction(M, W, force, ratio, stiffness, aimed)
        for _ in range(3 if unbalanced else 0):
            # Near the end, rounding in the step itself leaves a force. Solve that away.
            left = force + l2 * d_v - M @ d_dual[0]
            more = _direction(M, W, left, ratio, stiffness, 0 * aimed)
            d_v, d_slack, d_dual = d_v + more[0], d_slack + more[1], d_dual + more[2]
        share = min(inputs.pace(k), 0.995 * _room(slack, d_slack, dual, d_dual))
        v, slack, dual = v + share * d_v, slack + share * d_slack, dual + share * d_dual

        pull = l2 * v
        force = pull - M.dot(dual[0])
        value = float(pull.dot(v) / 2 + costs.dot(np.maximum(slack[1] - slack[0], 0.0)))
        error_bound = float(np.vdot(slack, dual)) / value
        if error_bound < 1e-6:
            # The gap is a bound only once the forces on the weights balance.
            scale = np.abs(M) @ dual[0] + inputs.coordinates.design.typical * dual[0].sum()
            imbalance = float(np.abs(force).dot(np.abs(v) / value + 1 / scale))
            unbalanced = unbalanced or imbalance > error_bound
            error_bound += imbalance
        yield Interior(v, slack, dual, value, error_bound)


def _direction(
    M: Floats, W: Floats, force: Floats, ratio: Floats, stiffness: Floats, aimed: Floats
) -> tuple[Floats, Floats, Floats]:
    """Newton's step for  Δslack + ratio·Δprice = wish.  Only a system in v needs solving."""
    push = (aimed[0] - aimed[1]) * stiffness
    d_v = W.dot((M.dot(push) - force).dot(W))
    d_dual = (push - d_v.dot(M) * stiffness) * _OPPOSITE
    return d_v, aimed - ratio * d_dual, d_dual


_OPPOSITE = np.array([[1.0], [-1.0]])


def _room(slack: Floats, d_slack: Floats, dual: Floats, d_dual: Floats) -> float:
    """The share of a step at which something would reach zero."""
    return -1 / min(float((d_slack / slack).min()), float((d_dual / dual).min()), -1e-9)
