"""The maximum margin classifier: minimize ½‖w‖² subject to y·f(x) ≥ 1 for every point.

The widest empty band lies across the shortest segment between the two classes' convex hulls. If
that segment runs from q to p, then w = 2(p − q) / ‖p − q‖², and the boundary cuts it in half.
So training is a search for the nearest points of two hulls, by Wolfe's algorithm.
"""

from collections.abc import Generator, Sequence
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats
from playground.core.data.lifts import Term
from playground.core.run import Ending
from playground.core.separability.arithmetic import FLOATS
from playground.core.separability.corral import Corral
from playground.core.separability.hull_search import bisector
from playground.core.separability.verdicts import separate
from playground.core.separability.wolfe import wolfe
from playground.core.solvers.exact.interface import Iterate, Iterates, SolverInput
from playground.core.step_details import HullPoints
from playground.core.task import silently

_MEAN = -1  # Stands for a row number where a point of the corral is a class mean.


@dataclass(frozen=True, eq=False)
class HullStep:
    weights: Floats  # (d+1,) under which the hull points score −1 and +1; zero if they coincide
    hull_points: Floats  # (2, d) a point in the −1 hull, then one in the +1 hull


def closing_in(
    X: Floats, y: Floats, terms: Sequence[Term] = (), scale: Floats | None = None
) -> Generator[HullStep | None, None, bool]:
    """Close in from the class means. Returns True at the optimum, and False if the hulls meet.

    X (n, d) is in the data's units, with the columns of `terms` last, and so are the steps.
    `scale` multiplies the features, as standardizing does. None is yielded as a mere pause.
    """
    positive = y > 0
    points = X if scale is None else X * scale
    means = np.array([side @ points / side.sum() for side in (1.0 - positive, 1.0 * positive)])
    corral = Corral(means, (_MEAN, _MEAN), FLOATS.noise)
    step = _step(corral, scale)
    yield step
    for moved in FLOATS.run(wolfe(points, positive, np.arange(len(y)), corral)):
        if moved:
            step = _step(corral, scale)
        yield step if moved else None

    # Floats cannot tell touching hulls from a hairline gap. The verdict carries the same
    # algorithm on with as many digits as that takes.
    hint = corral.rows[corral.rows != _MEAN]
    verdict = yield from silently(separate(X, positive, terms, scale=scale, hint=hint))
    weights = np.zeros_like(step.weights) if verdict.weights is None else verdict.weights
    if not np.allclose(step.weights, weights, rtol=1e-9, atol=0):
        yield HullStep(weights, verdict.nearest)
    assert verdict.separable is not None
    return verdict.separable


def _step(corral: Corral, scale: Floats | None) -> HullStep:
    with FLOATS.context():
        weights, pair = bisector(corral), corral.pair()
        if scale is not None:
            weights[:-1] *= scale
            pair /= scale
    if corral.closed or not np.isfinite(weights).all():
        return HullStep(np.zeros_like(weights), pair[[0, 0]])
    return HullStep(weights, pair)


def max_margin(inputs: SolverInput) -> Iterates:
    """The same steps in a solver's coordinates."""
    coordinates = inputs.coordinates
    scale = None if (coordinates.unit == 1).all() else 1 / coordinates.unit
    steps = closing_in(coordinates.X, inputs.y.astype(np.float64), inputs.terms, scale)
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
        v = coordinates.from_data(step.weights)
        yield Iterate(
            v, float(np.vdot(v[:-1], v[:-1])) / 2, passes, HullPoints(step.hull_points[None])
        )
