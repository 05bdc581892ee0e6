"""Curves over the steps of a run, which may be far more than there are pixels."""

import numpy as np

from playground.core.arrays import Floats, Ints

# A longer run gets a logarithmic axis, or its early steps would vanish in the first pixels.
MAX_EVEN_STEPS = 200


def decimated(edges: Ints, values: Floats) -> tuple[Ints, Floats]:
    """The steps and values of a curve through the extremes of each stretch from one edge on."""
    if len(edges) >= len(values):
        return np.arange(len(values)), values
    extremes = [f.reduceat(values, edges) for f in (np.maximum, np.minimum)]
    steps = np.append(np.repeat(edges, 2), len(values) - 1)
    heights = np.append(np.column_stack(extremes).ravel(), values[-1])
    bends = np.ones(len(steps), dtype=bool)
    bends[1:-1] = (heights[1:-1] != heights[:-2]) | (heights[1:-1] != heights[2:])
    return steps[bends], heights[bends]
