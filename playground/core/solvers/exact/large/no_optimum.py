"""Whether a loss that keeps falling lacks an optimum, as Newton-CG's own steps show it.

It does if some weights leave no point behind and put one ahead. On wide data the iterates soon
separate the classes. Where some points must stay on the boundary, the steps become such weights.
"""

from collections.abc import Generator

import numpy as np

from playground.core.objective.objective import Objective
from playground.core.solvers.exact.large.line_search import moved
from playground.core.solvers.exact.large.quadratic import Quadratic, Scores, Work, scores_of
from playground.core.solvers.exact.large.smooth_step import smooth_step

MAX_ITERATIONS = 200
# A point that falls behind by this share of the largest lead counts as on the boundary.
ON_BOUNDARY = 1e-6


def lacks_optimum(objective: Objective) -> Generator[None, None, bool]:
    here = yield from Quadratic.at(objective, np.zeros(len(objective.penalty.l2)), Work())
    for _ in range(MAX_ITERATIONS):
        step, is_exact = yield from smooth_step(here)
        lowest, highest = _leads(objective, (yield from scores_of(objective, step)))
        if highest > 0.1 and lowest >= -ON_BOUNDARY * highest:
            return True
        if is_exact and max(highest, -lowest) < 1e-3:
            return False
        # A longer step would put the points ahead so far that rounding hides them.
        here = yield from moved(here, step, lengthens=False)
        lowest, highest = _leads(objective, here.losses.scores)
        if lowest >= 0 and highest > 0.1:
            return True
    return False


def _leads(objective: Objective, scores: Scores) -> tuple[float, float]:
    """The least and the most by which a point's own class is ahead of another."""
    lowest, highest = 0.0, 0.0
    for (_, y, _), f in zip(objective.parts, scores, strict=True):
        leads = y * f if f.ndim == 1 else np.take_along_axis(f, y[None], axis=0) - f
        lowest, highest = min(lowest, float(leads.min())), max(highest, float(leads.max()))
    return lowest, highest
