"""Newton-CG's fast path: full steps under L2, for one row of weights and one block of points.

There, scaling and centering each vector takes as long as the products do. So this works on X as it
is. The scale goes into the preconditioner, and the intercept is solved for beforehand, which
centers the scores. It has no safeguards: where a step disappoints, the general path takes over.
"""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats
from playground.core.matrix import stored
from playground.core.objective.design import ImplicitDesign
from playground.core.objective.objective import Objective
from playground.core.solvers.exact.interface import Iterate
from playground.core.solvers.exact.large.conjugate_gradients import conjugate_gradients
from playground.core.solvers.exact.large.duality import SMALL_SHIFT
from playground.core.solvers.exact.large.line_search import FLAT
from playground.core.solvers.exact.large.preconditioner import loss_share
from playground.core.solvers.exact.large.quadratic import Work
from playground.core.solvers.exact.large.smooth_step import MOST_PRODUCTS, share_to_leave

MOST_STEPS, MOST_TRIES = 15, 4
VALUES_TO_A_PAUSE = 300_000


def can_go_unscaled(objective: Objective) -> bool:
    one_row = len(objective.penalty.l2) == objective.design.size
    smooth = objective.penalty.l2.any() and not objective.loss.zero_beyond_margin
    return bool(one_row and smooth and len(objective.parts) == 1)


@dataclass(frozen=True, eq=False)
class _Place:
    w: Floats
    b: float
    scores: Floats
    value: float
    slopes: Floats
    curvatures: Floats


def unscaled_steps(
    objective: Objective, v: Floats, work: Work, aim: float, patience: int | None
) -> Generator[Iterate | None, None, tuple[Floats, bool]]:
    """The last weights, and whether their duality gap is within the aim."""
    design = objective.design
    assert isinstance(design, ImplicitDesign)
    assert design.center is not None and design.factor is not None
    varies = design.factor > 0
    scale = 1 / np.where(varies, design.factor, 1.0)
    variance = scale * scale
    # As in the whole objective, but divided by C.
    l2 = objective.penalty.l2[:-1] * variance / objective.C
    reciprocal, w = varies / l2, v[:-1] * design.factor
    here = _at(objective, l2, w, float(v[-1] - w.dot(design.center)), design.scores(v))
    for taken in range(MOST_STEPS):
        curvature = float(here.curvatures.sum())
        if not (curvature > 0 and here.value > 0):
            break
        shift = -float(here.slopes.sum()) / curvature
        downhill = design.transpose @ (-shift * here.curvatures - here.slopes)
        downhill -= l2 * here.w
        work.passes += 1
        gap = float(shift * shift * curvature + (downhill * reciprocal).dot(downhill)) / 2
        if taken and gap <= aim * (here.value - gap) and abs(shift) <= SMALL_SHIFT:
            return v, True
        inverse = varies / (l2 + loss_share(objective) * curvature * variance)
        size = float(downhill.dot(inverse * downhill))
        needed = min(aim / 2 * here.value / (gap or 1.0), 0.5)
        enough = size * share_to_leave(needed, size / here.value if patience else None)
        step = _Step(design, here, l2, shift, work)
        dw, solved = yield from conjugate_gradients(
            step.times, downhill, inverse, enough, patience or MOST_PRODUCTS, step.advance
        )
        fall = float(downhill.dot(dw)) + shift * shift * curvature
        if not (solved and (there := _moved(objective, l2, here, dw, step, fall))):
            break
        here, v = there, np.append(there.w * scale, there.b + there.w.dot(design.center))
        yield Iterate(v, objective.C * here.value, work.passes)
    return v, False


class _Step:
    """Products with H, each at its best intercept, and what the step so far does to the scores."""

    def __init__(
        self, design: ImplicitDesign, here: _Place, l2: Floats, shift: float, work: Work
    ) -> None:
        self._design, self._curvatures, self._l2, self._work = design, here.curvatures, l2, work
        self._shares = here.curvatures / here.curvatures.sum()
        self._pause = VALUES_TO_A_PAUSE // (stored(design.X) + len(l2)) + 1  # In products.
        self.b, self.scores = shift, np.full(len(here.scores), shift)
        self._direction = self.b, self.scores

    def times(self, u: Floats) -> Generator[None, None, Floats]:
        scores = self._design.X @ u
        b = -float(self._shares.dot(scores))
        scores += b
        self._direction = b, scores
        image: Floats = self._design.transpose @ (self._curvatures * scores)
        image += self._l2 * u
        self._work.passes += 1
        if self._work.passes % self._pause < 1:
            yield None
        return image

    def advance(self, length: float) -> None:
        self.b += length * self._direction[0]
        self.scores += length * self._direction[1]


def _at(objective: Objective, l2: Floats, w: Floats, b: float, scores: Floats) -> _Place:
    total, slopes, curvatures = objective.loss.weighted(objective.y, scores, objective.s)
    return _Place(w, b, scores, total + float(w.dot(l2 * w)) / 2, slopes, curvatures)


def _moved(
    objective: Objective, l2: Floats, here: _Place, dw: Floats, step: _Step, fall: float
) -> _Place | None:
    """Where the slope along the step, which starts at −fall, is about zero."""
    share, pull = 1.0, l2 * dw
    for _ in range(MOST_TRIES):
        scores = here.scores + share * step.scores
        there = _at(objective, l2, here.w + share * dw, here.b + share * step.b, scores)
        slope = float(there.slopes.dot(step.scores) + pull.dot(there.w))
        if abs(slope) <= FLAT * fall and there.value <= here.value * (1 + 1e-13):
            return there
        curvature = float((there.curvatures * step.scores).dot(step.scores) + pull.dot(dw))
        if not (curvature > 0 and 0 < (share := share - slope / curvature) < 16):
            break
    return None
