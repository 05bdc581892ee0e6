"""The step to the bottom of the parabola, by conjugate gradients."""

from collections.abc import Generator
from typing import NamedTuple

from playground.core.arrays import Floats
from playground.core.objective.objective import Objective
from playground.core.solvers.large.active_set import ActiveSet
from playground.core.solvers.large.conjugate_gradients import conjugate_gradients
from playground.core.solvers.large.quadratic import Quadratic

MOST_PRODUCTS = 2_000


class Step(NamedTuple):
    move: Floats
    gain: float  # What the slope promises for it: the Newton decrement.
    is_exact: bool = False  # It was solved to the last digits.
    may_lengthen: bool = True


class SmoothSteps:
    def next(self, here: Quadratic, pace: float) -> Generator[None, None, Step]:
        diagonal = yield from here.loss_diagonal()
        inverse = 1 / (diagonal + here.l2 + 1e-12 * diagonal.max() + 1e-250)
        size = float(here.gradient.dot(inverse * here.gradient))
        share = 1e-10 if size < 1e-9 * here.value and not here.l2.any() else 1e-2
        move, _, solved = yield from conjugate_gradients(
            here.times, -here.gradient, inverse.__mul__, share * size, MOST_PRODUCTS
        )
        move = here.objective.canonical(move)
        return Step(move, -float(here.gradient.dot(move)), solved and share < 1e-9)


class L1Steps:
    def __init__(self, size: int) -> None:
        self._active_set = ActiveSet(size)

    def next(self, here: Quadratic, pace: float) -> Generator[None, None, Step]:
        minimum = yield from self._active_set.minimum(here, pace)
        move = minimum - here.v
        gain = -float(here.gradient.dot(move)) - here.objective.penalty.l1_change(here.v, move)
        return Step(move, gain, may_lengthen=False)


def steps_for(objective: Objective) -> SmoothSteps | L1Steps:
    return L1Steps(len(objective.penalty.l1)) if objective.penalty.is_l1 else SmoothSteps()
