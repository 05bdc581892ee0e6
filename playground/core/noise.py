"""Telling a weight that is only rounding noise from one that is small and matters."""

import numpy as np

from playground.core.arrays import Floats
from playground.core.solvers.job import Job
from playground.core.space import Space

NOISE = 1e-12


def noise_floor(job: Job, rescaled: bool) -> Floats:
    """For each weight of a row, the size below which it counts as zero."""
    A = job.space.A
    floor = np.zeros(len(A))
    if rescaled:
        floor[:-1] = NOISE
        if objective := job.criterion:
            # A strong penalty shrinks the true weights, and the noise along with them.
            floor /= 1 + objective.l2[: len(A)] / (objective.C * len(job.y))
    return floor


def in_data_units(space: Space, v: Floats, floor: Floats) -> Floats:
    rows = v.reshape(-1, len(floor))
    return space.to_data(np.where(np.abs(rows) <= floor, 0.0, rows))


def tidy(space: Space, v: Floats, floor: Floats) -> Floats:
    """Final weights in the data's units, with the noise taken out of the intercepts too."""
    rows = v.reshape(-1, len(floor))
    rows = np.where(np.abs(rows) <= floor, 0.0, rows)
    if not floor.any():
        return space.to_data(rows)
    for row in rows:
        size = float(np.abs(row[:-1]).max())
        if size == 0:
            # Classes of equal size must tie.
            row[-1] = round(row[-1], 12) + 0.0
        elif size < NOISE and abs(row[-1]) < NOISE:
            # The noise in b would drown these weights. Classes of equal size meet at the mean.
            row[-1] = -(row[:-1] @ space.mean)
    weights = space.to_data(rows)
    cancelled = np.abs(weights[:, -1]) <= 1e-13 * (np.abs(weights[:, :-1]) @ np.abs(space.center))
    size = np.abs(rows[:, :-1]).max(axis=1)
    weights[cancelled | (np.abs(weights[:, -1]) <= 1e-14 * np.minimum(size, 1)), -1] = 0.0
    return weights
