"""Which points are drawn on a loss curve."""

import numpy as np

from playground.core.arrays import Floats, Ints, Mask
from playground.core.data.problem import Points
from playground.core.matrix import row_width

_GOLDEN = (5**0.5 - 1) / 2
_MOST_SCORES, _MOST_PRODUCTS, _MOST_MARKERS = 10_000, 500_000, 240


def few(points: Points, rows: int) -> Points:
    most = max(
        min(_MOST_SCORES // rows, _MOST_PRODUCTS // (rows * max(row_width(points.X), 1))), 100
    )
    if len(points) <= most:
        return points
    # Every second point would miss a whole class, where classes take turns.
    return points.pick(np.random.default_rng(0).choice(len(points), most, replace=False))


def sample_caption(points: Points, train: Points) -> str:
    return f"A sample of {len(points):,} of {len(train):,} points." * (len(points) < len(train))


def distinct(
    values: Floats, kinds: Ints, seen: Mask, span: tuple[float, float], width: float
) -> Ints:
    """The points in range, less those that another of their class would all but cover."""
    indices = np.flatnonzero(seen)
    if len(indices) <= _MOST_MARKERS:
        return _shuffled(indices)
    classes, (low, high) = int(kinds.max()) + 1, span
    places = min(width / 2, max(_MOST_MARKERS / classes, 15))
    slots = ((values[indices] - low) / (high - low) * places).astype(np.intp) * classes
    chosen = np.full((int(places) + 1) * classes, -1)
    chosen[slots + kinds[indices]] = indices
    return _shuffled(chosen[chosen >= 0])


def _shuffled(indices: Ints) -> Ints:
    """A fixed order in which no class lies on top of the others."""
    return indices[np.argsort(indices * _GOLDEN % 1)]
