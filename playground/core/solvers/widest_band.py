"""The maximum margin classifier as a solver: each step is a pair of hull points."""

import numpy as np

from playground.core.run import Ending
from playground.core.solvers.job import Iterate, Iterates, Job
from playground.core.solvers.max_margin import max_margin


def widest_band(job: Job) -> Iterates:
    space = job.space
    scale = None if (space.unit == 1).all() else 1 / space.unit
    steps = max_margin(space.X, job.y.astype(np.float64), job.terms, scale)
    passes = 0
    while True:
        try:
            step = next(steps)
        except StopIteration as stop:
            return Ending.CONVERGED if stop.value else Ending.NOT_SEPARABLE
        if step is None:
            yield None
            continue
        passes += 1
        v = space.from_data(step.weights)
        yield Iterate(v, float(np.vdot(v[:-1], v[:-1])) / 2, passes, hull_points=step.hull_points)
