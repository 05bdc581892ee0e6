"""How far to go along a step. The scores move in a straight line, so no try needs a pass over X."""

from collections.abc import Generator

import numpy as np

from playground.core.arrays import Floats
from playground.core.solvers.exact.large.quadratic import (
    Losses,
    Quadratic,
    Scores,
    losses_at,
    scores_of,
)

# The search ends where this share of the first slope is left.
FLAT = 0.1
SAFE_MOVE = 30.0  # Of a score, whatever their present size.


def moved(
    here: Quadratic, step: Floats, pace: float = 1.0, lengthens: bool = True
) -> Generator[None, None, Quadratic]:
    """At the best place along the step. Only a whole step without L1 may be lengthened."""
    objective = here.objective
    change = yield from scores_of(objective, step)
    longest = 16.0 if lengthens and pace == 1 and not objective.penalty.is_l1 else pace
    # Far from the points a loss is straight, and the parabola's bottom is endlessly far away.
    if objective.loss.curvature_change and (move := _largest(change)) > SAFE_MOVE:
        longest = min(longest, (SAFE_MOVE + 10 * _largest(here.losses.scores)) / move)
    share, losses = yield from _search(here, step, change, min(pace, longest), longest)
    return (yield from Quadratic.at(objective, here.v + share * step, here.work, losses))


def _largest(scores: Scores) -> float:
    return max(float(np.abs(f).max()) for f in scores)


def _search(
    here: Quadratic, step: Floats, change: Scores, first: float, longest: float
) -> Generator[None, None, tuple[float, Losses]]:
    """A share of the step, up to `longest`, at which the slope is about zero, and the losses there.

    This is Newton's method in one dimension, with bisection when it jumps out of bounds.
    """
    objective, penalty = here.objective, here.objective.penalty
    l1_slope, pull = penalty.l1_change(here.v, step), penalty.l2 * step
    at_start = float(here.gradient.dot(step)) + l1_slope
    l2_slope, l2_curvature = float(pull.dot(here.v)), float(pull.dot(step))
    low, high, share = 0.0, np.inf, first
    for tries in range(60):
        scores = [f + share * df for f, df in zip(here.losses.scores, change, strict=True)]
        there = yield from losses_at(objective, scores)
        slope = objective.C * sum(map(np.vdot, there.slopes, change))
        slope += l1_slope + l2_slope + share * l2_curvature
        low, high = (share, high) if slope < 0 else (low, share)
        value = there.total + penalty.value(here.v + share * step)
        flat = abs(slope) <= FLAT * abs(at_start) and value <= here.value * (1 + 1e-13)
        if flat or low == longest or tries == 59:
            break
        curvature = l2_curvature + objective.C * sum(
            np.vdot(objective.slope_change(part, bend, df), df)
            for part, bend, df in zip(objective.parts, there.curvatures, change, strict=True)
        )
        better = share - slope / curvature if curvature > 0 else np.inf
        if not low < better < high or (tries > 4 and tries % 2):
            better = (low + high) / 2 if low else high / 8
        share = min(float(better), 4 * share, longest)
    return (share, there) if value <= here.value * (1 + 1e-9) else (0.0, here.losses)
