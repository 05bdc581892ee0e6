"""How near the points come to the boundaries."""

import numpy as np

from playground.core.arrays import Floats, blocks
from playground.core.data.problem import Points
from playground.core.decision import AT_ZERO
from playground.core.scoring import scores
from playground.core.task import Task


def least_margin(weights: Floats, points: Points) -> Task[float | None]:
    """The least distance from a point to a boundary of its class; negative if a point is wrong.

    None where two classes have no boundary between them.
    """
    rows = AT_ZERO.class_weights(weights)
    lengths = np.hypot.reduce(np.abs(rows[:, None, :-1] - rows[:, :-1]), axis=2)
    np.fill_diagonal(lengths, 1)
    if not lengths.all():
        return None
    least = np.inf
    for cut in blocks(len(points), sum(rows.shape), budget=131_072):
        values, y = scores(rows, points.X[cut]), points.y[cut]
        for k in range(len(rows)):
            own = values.compress(y == k, axis=1)
            with np.errstate(over="ignore"):
                leads = (own[k] - own).min(axis=1, initial=np.inf) / lengths[k]
            leads[k] = np.inf
            least = min(least, float(leads.min()))
        yield None
    return least
