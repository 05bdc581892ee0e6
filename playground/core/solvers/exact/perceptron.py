"""Rosenblatt's perceptron: visit the points in turn, and on  y·f(x) ≤ 0  add rate·y·(x, 1).

The sums are kept in units of the rate, so that from zero the rate only rescales the weights. They
are also kept clear of rounding, so that the updates are those of a calculation by hand.
A class weight multiplies the update.
"""

from collections.abc import Generator

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.decision import AT_ZERO
from playground.core.matrix import row_width
from playground.core.run import Ending
from playground.core.scoring import TIE
from playground.core.solvers.exact.interface import Iterate, Iterates, SolverInput
from playground.core.solvers.exact.noise import in_data_units
from playground.core.step_details import PerceptronUpdate


def exact_perceptron(inputs: SolverInput) -> Iterates:
    design, y = inputs.coordinates.design, inputs.y
    rate, n = inputs.rate or 1.0, len(y)
    sums, reach = inputs.start / rate, design.reach
    random = np.random.default_rng(inputs.seed)
    passes = 0
    while True:
        order = random.permutation(n) if inputs.shuffle else None
        place = yield from _next_mistake(inputs, reach, sums, order, 0)
        if place == n:
            place = _first_shown_wrong(inputs, rate * sums, order)
        if place == n:
            return Ending.CONVERGED
        while place < n:
            i = place if order is None else int(order[place])
            weight = inputs.point_weights.of(i) if inputs.point_weights else 1.0
            at, point = design.point(i)
            sums[at] = _decimal_sum(sums[at], weight * float(y[i]) * point)
            yield Iterate(rate * sums, None, passes + (place + 1) / n, PerceptronUpdate((i,)))
            place = yield from _next_mistake(inputs, reach, sums, order, place + 1)
        passes += 1


def _decimal_sum(a: Floats, b: Floats) -> Floats:
    """a + b, in which 0.1 + 0.2 is 0.3. Rounding then does not pile up over the updates."""
    total = a + b
    short = np.rint(total * 1e9) / 1e9
    return np.where(np.abs(short - total) <= TIE * (np.abs(a) + np.abs(b)), short, total)


def _next_mistake(
    inputs: SolverInput, reach: float, v: Floats, order: Ints | None, place: int
) -> Generator[None, None, int]:
    """The next place in this pass where y·f ≤ 0, or n. It looks at ever more points at once."""
    design, y, sizes = inputs.coordinates.design, inputs.y, np.abs(v)
    size, bound = 64, 4 * TIE * float(sizes.sum()) * reach
    while place < len(y):
        rows = slice(place, place + size) if order is None else order[place : place + size]
        points = design.points(rows)
        margins = points.scores(v) * y[rows]
        for k in (margins <= bound).nonzero()[0].tolist():
            if margins[k] <= 0:
                return place + int(k)
            at, point = points.point(k)
            if margins[k] <= 4 * TIE * sizes[at].dot(np.abs(point)):
                return place + int(k)
        place += size
        size = min(4 * size, 64 + 100_000 // (row_width(inputs.coordinates.X) + 1))
        yield None
    return len(y)


def _first_shown_wrong(inputs: SolverInput, v: Floats, order: Ints | None) -> int:
    """A point can pass when standardized, and by a rounding error be counted wrong on screen."""
    wrong = AT_ZERO.predict(
        in_data_units(inputs.coordinates, v, inputs.floor), inputs.coordinates.X
    ) != (inputs.y > 0)
    if order is not None:
        wrong = wrong[order]
    return int(wrong.argmax()) if wrong.any() else len(wrong)
