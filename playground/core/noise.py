"""Telling a weight that is only rounding noise from one that is small and matters."""

import numpy as np

from playground.core.arrays import Floats
from playground.core.criterion import Criterion
from playground.core.space import Space

NOISE = 1e-12


def optimum_floor(space: Space, objective: Criterion | None) -> Floats:
    """For each weight of a row, the size below which an exact solver's result counts as zero."""
    floor = np.full(len(space.A), NOISE)
    floor[-1] = 0
    if objective:
        # A strong penalty shrinks the true weights, and the noise along with them.
        floor /= 1 + objective.l2[: len(floor)] / (objective.C * len(objective.y))
    return floor


def sum_floor(space: Space, rate: float) -> Floats:
    """The same for weights that are sums of points, where 0.1 + 0.2 − 0.3 is not quite zero."""
    return 1e-14 * rate * space.typical


def in_data_units(space: Space, v: Floats, floor: Floats) -> Floats:
    return space.to_data(_above(v, floor))


def tidy(space: Space, v: Floats, floor: Floats) -> Floats:
    """An optimum in the data's units, with the noise taken out of the intercepts too."""
    rows = _above(v, floor)
    sizes = np.abs(rows[:, :-1]).max(axis=1)
    for row, size in zip(rows, sizes.tolist(), strict=True):
        if size == 0:
            # Classes of equal size must tie.
            row[-1] = round(row[-1], 12) + 0.0
        elif size < NOISE and abs(row[-1]) < NOISE:
            # The noise in b would drown these weights. Classes of equal size meet at the mean.
            row[-1] = -(row[:-1] @ space.mean)
    weights = space.to_data(rows)
    terms = np.abs(weights[:, :-1]) @ np.abs(space.center) + np.minimum(sizes, 1)
    weights[np.abs(weights[:, -1]) <= 1e-14 * terms, -1] = 0.0
    return weights


def _above(v: Floats, floor: Floats) -> Floats:
    rows = v.reshape(-1, len(floor))
    return np.where(np.abs(rows) <= floor, 0.0, rows)
