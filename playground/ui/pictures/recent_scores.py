"""A frame asks for the same scores many times, and with many features each time is slow."""

from collections import deque
from weakref import WeakKeyDictionary

from playground.core.arrays import Floats
from playground.core.data.problem import Points
from playground.core.limits import MAX_MODELS
from playground.core.scoring import scores

_KEPT = 3 * MAX_MODELS  # For each model: this step, the one before, and the last.
_recent: WeakKeyDictionary[Points, deque[tuple[Floats, Floats]]] = WeakKeyDictionary()


def scores_of(weights: Floats, points: Points) -> Floats:
    """The result is shared, and so cannot be written to. Nor may `weights` change afterward."""
    known = _recent.setdefault(points, deque(maxlen=_KEPT))
    # An export draws on another thread, so the search goes through a copy.
    found = next((result for kept, result in tuple(known) if kept is weights), None)
    if found is None:
        found = scores(weights, points.X, points.reach)
        found.flags.writeable = False
        known.append((weights, found))
    return found
