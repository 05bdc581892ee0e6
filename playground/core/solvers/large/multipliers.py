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
from playground.core.solvers.large.newton_cg import moved
from playground.core.solvers.large.newton_steps import SmoothSteps
from playground.core.solvers.large.quadratic import Quadratic, Scores, Work, losses_at

TOLERANCE = 1e-5
GOOD_ENOUGH = 1e-4  # Where the steps run out first.
MAX_ITERATIONS = 1_000
ETA = 0.3
SHARPENING, SHARPEST = 2.0, 1e4


def guarded_multipliers(inputs: SolverInput) -> Iterates:
    objective, work, steps = inputs.objective, Work(), SmoothSteps()
    loss, shifts = RoundedHinge(1.0), [np.zeros(len(part.y)) for part in objective.parts]
    here = yield from Quadratic.at(replace(objective, loss=loss), inputs.start, work)
    bound, taken = 0.0, 0
    for k in range(MAX_ITERATIONS):
        pace = inputs.pace(k)
        step = yield from steps.next(here, pace)
        here = yield from moved(here, step, pace)
        scores = [f - shift for f, shift in zip(here.losses.scores, shifts, strict=True)]
        value = (yield from losses_at(objective, scores)).total + objective.penalty.value(here.v)
        yield Iterate(here.v, value, work.passes)
        if pace < 1:
            continue
        bound = max(bound, (yield from _lower_bound(objective, here.losses.slopes)))
        if value - bound <= TOLERANCE * bound:
            return Ending.CONVERGED
        taken += 1
        # The gap has two parts: what the rounding costs, and what Newton-CG has left undone.
        rounding = value - objective.penalty.value(here.v) - _tangents(here, scores)
        if step.gain <= ETA * rounding or taken == 30:
            loss = RoundedHinge(min(loss.sharpness * (SHARPENING if taken < 8 else 1), SHARPEST))
            shifts = [
                slope / loss.sharpness / (1.0 if part.s is None else part.s)
                for part, slope in zip(objective.parts, here.losses.slopes, strict=True)
            ]
            rounded, taken = replace(objective, loss=loss), 0
            losses = yield from losses_at(rounded, [*map(np.add, scores, shifts)])
            here = yield from Quadratic.at(rounded, here.v, work, losses)
    return Ending.CONVERGED if value - bound <= GOOD_ENOUGH * bound else Ending.STALLED


def _tangents(here: Quadratic, scores: Scores) -> float:
    """Σ α (1 − y·f), which is the hinge loss once the multipliers are right."""
    triples = zip(here.objective.parts, here.losses.slopes, scores, strict=True)
    return here.objective.C * sum(float(slope.dot(f - part.y)) for part, slope, f in triples)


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
