"""Rosenblatt's perceptron: visit the points in turn, and on  y·f(x) ≤ 0  add rate·y·(x, 1)."""

from collections.abc import Generator

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.noise import in_data_units
from playground.core.run import Ending
from playground.core.scoring import predict
from playground.core.solvers.job import Iterate, Iterates, Job


def perceptron(job: Job) -> Iterates:
    A, y, v = job.space.A, job.y, job.start
    rate, n = job.rate or 1.0, len(y)
    random = np.random.default_rng(job.seed)
    passes = 0
    while True:
        order = random.permutation(n) if job.shuffle else None
        place = yield from _next_mistake(job, v, order, 0)
        if place == n:
            place = _first_shown_wrong(job, v, order)
        if place == n:
            return Ending.CONVERGED
        while place < n:
            i = place if order is None else int(order[place])
            v = v + rate * float(y[i]) * A[:, i]
            yield Iterate(v, passes=passes + (place + 1) / n, focus=i, rate=rate)
            place = yield from _next_mistake(job, v, order, place + 1)
        passes += 1


def _next_mistake(
    job: Job, v: Floats, order: Ints | None, place: int
) -> Generator[None, None, int]:
    """The next place in this pass where y·f ≤ 0, or n. It looks at ever more points at once."""
    A, y = job.space.A, job.y
    size = 64
    while place < len(y):
        rows = slice(place, place + size) if order is None else order[place : place + size]
        # Summed term by term like the plain loop, because a tie turns on the last digit.
        wrong = np.multiply(A[:, rows], v[:, None], order="C").sum(axis=0) * y[rows] <= 0
        first = int(wrong.argmax())
        if wrong[first]:
            return place + first
        place += size
        size = min(4 * size, 64 + 100_000 // len(v))
        yield None
    return len(y)


def _first_shown_wrong(job: Job, v: Floats, order: Ints | None) -> int:
    """A point on the line can pass by a rounding error, and still be counted wrong on screen."""
    wrong = predict(in_data_units(job.space, v, job.floor), job.space.X) != (job.y > 0)
    if order is not None:
        wrong = wrong[order]
    return int(wrong.argmax()) if wrong.any() else len(wrong)
