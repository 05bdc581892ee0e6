"""The linear SVM without a Hessian: the method of multipliers, with Newton-CG inside.

Each point's hinge is rounded, and moved by its multiplier a = α / C. Newton-CG minimizes that, the
slopes there become the new multipliers, and the corner is sharpened. The multipliers also give a
lower bound on the optimum, so the run ends on a duality gap.
"""

from collections.abc import Generator
from dataclasses import replace

import numpy as np

from playground.core.arrays import Floats
from playground.core.objective.losses import RoundedHinge
from playground.core.objective.objective import Objective
from playground.core.run import Ending
from playground.core.solvers.exact.interface import Iterate, Iterates, SolverInput
from playground.core.solvers.exact.large.line_search import moved
from playground.core.solvers.exact.large.quadratic import Quadratic, Scores, Work, losses_at
from playground.core.solvers.exact.large.smooth_step import SLOWED_PRODUCTS, smooth_step

TOLERANCE = 1e-6  # Of the gap, relative to the optimum.
GOOD_ENOUGH = 1e-4  # The same, once PATIENCE updates have passed.
PATIENCE, MAX_UPDATES = 100, 400
ON_MARGIN = 2e-6  # Support vectors end this near to it, so that they can be counted.
MOST_NEWTON_STEPS = 20  # Between two updates.
MOST_PRODUCTS = 300  # For each of those.


def guarded_multipliers(inputs: SolverInput) -> Iterates:
    """While they are slowed, each of Newton's steps is shown. After that, each update is."""
    objective, work = inputs.objective, Work()
    shifts = [np.zeros(len(part.y)) for part in objective.parts]
    sharpness = _first_sharpness(objective)
    here = yield from Quadratic.at(_rounded(objective, sharpness), inputs.start, work)
    for pace in inputs.slowed_paces():
        step, _ = yield from smooth_step(here, most=SLOWED_PRODUCTS)
        here = yield from moved(here, step, pace)
        yield Iterate(here.v, _value(objective, here.v, here.losses.scores), work.passes)

    bound, flat = 0.0, _flat(objective)
    for updates in range(1, MAX_UPDATES + 1):
        here, scores, taken = yield from _minimum(here, sharpness, shifts)
        bound = max(bound, (yield from _lower_bound(objective, here.losses.slopes)))
        miss = _largest_miss(here, scores)
        # Under a large C, the least intrusion of a support vector would swamp the objective.
        value, factor = min((_value(objective, here.v, scores, f), f) for f in (1, 1 + miss))
        if flat.objective is not None and flat.objective - bound <= TOLERANCE * bound:
            yield flat._replace(passes=work.passes)
            return Ending.CONVERGED
        yield Iterate(factor * here.v, value, work.passes)
        if value - bound <= TOLERANCE * bound and miss <= ON_MARGIN:
            return Ending.CONVERGED
        if value - bound <= GOOD_ENOUGH * bound and updates >= PATIENCE:
            return Ending.CONVERGED

        # A sharper corner takes fewer updates, and more of Newton's steps for each.
        sharpness *= 1.5 if taken <= 2 else 0.5 if taken > 5 else 1.0
        shifts = _shifts(here, sharpness)
        rounded = _rounded(objective, sharpness)
        losses = yield from losses_at(rounded, [*map(np.add, scores, shifts)])
        here = yield from Quadratic.at(rounded, here.v, work, losses)
    return Ending.STALLED


def _minimum(
    here: Quadratic, sharpness: float, shifts: Scores
) -> Generator[None, None, tuple[Quadratic, Scores, int]]:
    """That of the rounded problem, roughly, with the true scores there and the steps it took."""
    taken = 0
    while True:
        step, _ = yield from smooth_step(here, most=MOST_PRODUCTS)
        decrement = -float(here.gradient.dot(step))
        here, taken = (yield from moved(here, step)), taken + 1
        scores = [*map(np.subtract, here.losses.scores, shifts)]
        # More steps are wasted while they gain less than the next update will change.
        moves = map(np.subtract, _shifts(here, sharpness), shifts)
        change = here.objective.C * sharpness * sum(float(move.dot(move)) for move in moves)
        if decrement <= change + 1e-15 * here.value or taken == MOST_NEWTON_STEPS:
            return here, scores, taken


def _first_sharpness(objective: Objective) -> float:
    """Under a large C the multipliers are tiny, and a corner to match is a very blunt one."""
    squared_length = float(objective.penalty.reciprocal.sum())
    return min(1.0, 100 / (objective.C * squared_length))


def _flat(objective: Objective) -> Iterate:
    """w = 0 and the heavier class for all. Where that is the optimum, steps only approach it."""
    lead = float(objective.weights_at(slice(None)).dot(objective.y))
    v = np.append(np.zeros(objective.design.size - 1), np.sign(lead))
    return Iterate(v, objective.total_weight - abs(lead))


def _rounded(objective: Objective, sharpness: float) -> Objective:
    return replace(objective, loss=RoundedHinge(sharpness))


def _value(objective: Objective, v: Floats, scores: Scores, factor: float = 1.0) -> float:
    """The true objective at factor × v."""
    total = 0.0
    for (_, y, s), f in zip(objective.parts, scores, strict=True):
        losses = objective.loss.value(y, factor * f)
        total += float(losses.sum() if s is None else losses.dot(s))
    return objective.C * total + objective.penalty.value(factor * v)


def _largest_miss(here: Quadratic, scores: Scores) -> float:
    """How far from the margin the points in the rounded corner are."""
    triples = zip(here.objective.parts, here.losses.curvatures, scores, strict=True)
    return max(float(np.abs(f - part.y)[bend > 0].max(initial=0)) for part, bend, f in triples)


def _shifts(here: Quadratic, sharpness: float) -> Scores:
    """How far the slopes here, as multipliers, move each point's corner."""
    pairs = zip(here.objective.parts, here.losses.slopes, strict=True)
    return [slope / sharpness / (1.0 if part.s is None else part.s) for part, slope in pairs]


def _lower_bound(objective: Objective, slopes: list[Floats]) -> Generator[None, None, float]:
    """The dual objective  Σ α − ½‖Σ α y x‖²,  with one class's α lowered until Σ α y = 0."""
    pulls = np.zeros((2, objective.design.size))
    for part, slope in zip(objective.parts, slopes, strict=True):
        pulls += part.design.sums(np.array([np.maximum(slope, 0), np.minimum(slope, 0)]))
        yield None
    totals = np.abs(pulls[:, -1])
    if not totals.all():
        return 0.0
    pull = (totals.min() / totals) @ pulls
    linear, square = 2 * float(totals.min()), float((pull * pull).dot(objective.penalty.reciprocal))
    # All of α may be lowered too, and far from the optimum that gives a better bound.
    C = min(objective.C, linear / square) if square else objective.C
    return C * linear - C * C * square / 2
