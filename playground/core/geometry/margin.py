"""How near the points come to the boundaries."""

from itertools import combinations

import numpy as np

from playground.core.arrays import Floats
from playground.core.data.problem import Points
from playground.core.decision import AT_ZERO
from playground.core.matrix import row_blocks, row_range
from playground.core.scoring import scores
from playground.core.task import Task


def least_margin(weights: Floats, points: Points) -> Task[float | None]:
    """The least distance from a point to a boundary of its class; negative if a point is wrong.

    None where two classes have no boundary between them.
    """
    rows = AT_ZERO.class_weights(weights)
    lengths = np.ones((len(rows), len(rows)))
    for k, j in combinations(range(len(rows)), 2):
        lengths[k, j] = lengths[j, k] = np.hypot.reduce(np.abs(rows[k, :-1] - rows[j, :-1]))
        yield None
    if not lengths.all():
        return None
    least = np.inf
    for cut in row_blocks(points.X, len(rows)):
        values, y = scores(rows, row_range(points.X, cut), points.reach), points.y[cut]
        for k in range(len(rows)):
            own = values.compress(y == k, axis=1)
            with np.errstate(over="ignore"):
                leads = (own[k] - own).min(axis=1, initial=np.inf) / lengths[k]
            leads[k] = np.inf
            least = min(least, float(leads.min()))
        yield None
    return least
