"""Telling a weight that is only rounding noise from one that is small and matters."""

import numpy as np

from playground.core.arrays import Floats
from playground.core.objective.objective import Objective
from playground.core.solvers.exact.coordinates import Coordinates

NOISE = 1e-12


def optimum_floor(coordinates: Coordinates, objective: Objective | None) -> Floats:
    """For each weight of a row, the size below which an exact solver's result counts as zero."""
    floor = np.full(coordinates.design.size, NOISE)
    floor[-1] = 0
    if objective:
        # A strong penalty shrinks the true weights, and the noise along with them.
        floor /= 1 + objective.penalty.l2[: len(floor)] / objective.total_weight
    return floor


def sum_floor(coordinates: Coordinates, rate: float) -> Floats:
    """The same for weights that are sums of points, where 0.1 + 0.2 − 0.3 is not quite zero."""
    return 1e-14 * rate * coordinates.design.typical


def in_data_units(coordinates: Coordinates, v: Floats, floor: Floats) -> Floats:
    return coordinates.to_data(_above(v, floor))


def without_noise(coordinates: Coordinates, v: Floats, floor: Floats) -> Floats:
    """An optimum in the data's units, with the noise taken out of the intercepts too."""
    rows = _above(v, floor)
    sizes = np.abs(rows[:, :-1]).max(axis=1)
    for row, size in zip(rows, sizes.tolist(), strict=True):
        if size == 0:
            # Classes of equal size must tie.
            row[-1] = round(row[-1], 12) + 0.0
        elif size < NOISE and abs(row[-1]) < NOISE:
            # The noise in b would drown these weights. Classes of equal size meet at the mean.
            row[-1] = -(row[:-1] @ coordinates.mean)
    weights = coordinates.to_data(rows)
    center, scale = coordinates.target
    terms = np.abs(weights[:, :-1]) @ np.abs(coordinates.center) + np.minimum(sizes, 1) * scale
    terms += abs(center)
    weights[np.abs(weights[:, -1]) <= 1e-14 * terms, -1] = 0.0
    return weights


def _above(v: Floats, floor: Floats) -> Floats:
    rows = v.reshape(-1, len(floor))
    return np.where(np.abs(rows) <= floor, 0.0, rows)
