"""What stands in for H⁻¹ in conjugate gradients.

A diagonal costs nothing, but leaves many products to do on correlated features. Where the Hessian
would cost less than those, its inverse takes over, and serves until it is too far out of date.
"""

from collections.abc import Generator

import numpy as np

from playground.core.arrays import Floats
from playground.core.limits import MAX_FEATURES
from playground.core.objective.objective import Objective
from playground.core.solvers.exact.large.quadratic import Quadratic

FEW_POINTS = 500


class Preconditioner:
    def __init__(self, objective: Objective | None = None) -> None:
        """Without an objective, it stays a diagonal."""
        self._inverse: Floats | None = None
        # The products after which a Hessian is the better buy, if it ever is.
        self.patience = _patience(objective) if objective else None

    def at(self, here: Quadratic) -> Generator[None, None, Floats]:
        return 1 / (yield from _diagonal(here)) if self._inverse is None else self._inverse

    def renewed(self, here: Quadratic) -> Generator[None, None, Floats]:
        H = yield from here.objective.hessian(here.v)
        here.work.passes += 1
        # A share of the diagonal is added, since softmax and repeated columns leave H singular.
        scale = (H.diagonal() + 1e-12 * here.objective.weight_range[0]) ** -0.5
        H *= scale * scale[:, None]
        np.fill_diagonal(H, 1 + 1e-10)
        yield None
        self._inverse = np.linalg.inv(H) * (scale * scale[:, None])
        return self._inverse


def _patience(objective: Objective) -> int | None:
    weights, penalty = len(objective.penalty.l2), objective.penalty
    if objective.design.is_sparse or weights > MAX_FEATURES + 1 or not penalty.l2.any():
        return None
    # About half of what forming and inverting it take.
    return 4 + int(weights / 12 * (1 + 2 * weights / len(objective.y)))


def loss_share(objective: Objective) -> float:
    """How much of the loss's curvature the diagonal should have, beside the penalty's."""
    # With few points, most directions curve by the penalty alone, and had best be treated alike.
    share = min(len(objective.y) / objective.design.size, 1.0)
    # If they are exactly alike, it takes no more products than there are points.
    return 0.0 if share < 0.25 and len(objective.y) <= FEW_POINTS else share


def _diagonal(here: Quadratic) -> Generator[None, None, Floats]:
    objective = here.objective
    if not here.l2.any():
        return (yield from here.loss_diagonal())
    # Every feature has a deviation of 1, so each curves about as much as the intercept does.
    pairs = zip(objective.parts, here.losses.curvatures, strict=True)
    curvature = objective.C * sum(objective.own_curvature(*pair).sum(axis=-1) for pair in pairs)
    curvature += objective.weight_range[0] * 1e-12
    share = loss_share(objective)
    diagonal: Floats = objective.rows_of(here.l2) + share * np.asarray(curvature)[..., None]
    diagonal[..., -1] = curvature
    return diagonal.ravel()
