"""The step to the bottom of the parabola, by conjugate gradients, where there is no L1 penalty."""

from collections.abc import Generator

import numpy as np

from playground.core.arrays import Floats
from playground.core.solvers.exact.large.conjugate_gradients import conjugate_gradients
from playground.core.solvers.exact.large.quadratic import Quadratic

MOST_PRODUCTS = 2_000
SLOWED_PRODUCTS = 30  # Enough for a step of which only a part is taken.
ROUGH = 1e-2  # The share of the squared gradient that a step may leave.


def smooth_step(
    here: Quadratic, needed: float = 0.0, most: int = MOST_PRODUCTS
) -> Generator[None, None, tuple[Floats, bool]]:
    """The step, and whether it left only the share `needed` of the squared gradient.

    It goes that far only if that is not much more than a rough step does.
    """
    inverse = 1 / (yield from _diagonal(here))
    size = float(here.gradient.dot(inverse * here.gradient))
    share = needed if needed > ROUGH / 30 else ROUGH
    if not here.l2.any() and size < 1e-9 * here.value:
        share = needed = 1e-19 * here.value / (size or 1.0)
    curved = yield from here.on_curved_points()
    step, solved = yield from conjugate_gradients(
        curved.times, -here.gradient, inverse, share * size, most
    )
    return here.objective.canonical(step), solved and share <= needed


def _diagonal(here: Quadratic) -> Generator[None, None, Floats]:
    """What stands in for H as the preconditioner."""
    objective = here.objective
    if not here.l2.any():
        return (yield from here.loss_diagonal())
    # Every feature has a deviation of 1, so each curves about as much as the intercept does.
    pairs = zip(objective.parts, here.losses.curvatures, strict=True)
    curvature = objective.C * sum(objective.own_curvature(*pair).sum(axis=-1) for pair in pairs)
    curvature += objective.weight_range[0] * 1e-12
    # With few points, most directions curve by the penalty alone, and had best be treated alike.
    share = min(len(objective.y) / objective.design.size, 1.0)
    diagonal: Floats = objective.rows_of(here.l2) + share * np.asarray(curvature)[..., None]
    diagonal[..., -1] = curvature
    return diagonal.ravel()
