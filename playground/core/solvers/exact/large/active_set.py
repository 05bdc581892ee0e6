"""The step of Newton-CG under an L1 penalty:

    minimize over x   g·(x − v) + ½ (x − v)·H(x − v) + Σ l1ⱼ|xⱼ|

Once it is known which weights are zero and what signs the others have, this is a linear system in
the few that are not. So guess, solve, and correct the guess: a weight that would change its sign
stops at zero, and a zero weight that is pulled harder than the penalty holds it is set free.
"""

from collections.abc import Callable, Generator
from functools import cache

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.matrix import row_width, stored
from playground.core.objective.design import ImplicitDesign
from playground.core.solvers.exact.large.conjugate_gradients import conjugate_gradients
from playground.core.solvers.exact.large.quadratic import Quadratic
from playground.core.solvers.exact.linear_system import solve

ROUNDS = 20
MOST_PRODUCTS = 2_000
PATIENCE = 40  # The products after which a cheap Hessian takes over.
# One is cheap up to so many weights, and so many pairs of values that share a row.
MOST_WEIGHTS, MOST_PAIRS = 800, 2_000_000
FEW_FEATURES = 50
WAITS = 2  # The steps from a warm start in which no feature joins.


class ActiveSet:
    """Each minimum is the first guess at the next."""

    def __init__(self, guess: Floats, is_warm: bool = False) -> None:
        """A warm guess is the optimum under a slightly stronger penalty."""
        self._guess = guess
        # There, many zero weights are pulled too hard only until the others have adjusted.
        self._waits = WAITS if is_warm and np.count_nonzero(guess) > FEW_FEATURES else 0
        self._growth = 0.05 if self._waits else 1.0
        # A share of H's diagonal, added to it. With more free weights than points H is singular.
        self._damping = 1e-2
        self._is_slow = False  # Conjugate gradients have run out of products.

    def minimum(self, here: Quadratic) -> Generator[None, None, Floats]:
        """Roughly, and with exact zeros."""
        l1, v, x = here.objective.penalty.l1, here.v, self._guess.copy()
        starts_at_v = np.array_equal(x, v)
        pull = here.gradient if starts_at_v else here.gradient + (yield from here.times(x - v))
        growth, self._waits = None if self._waits else self._growth, max(self._waits - 1, 0)
        for _ in range(ROUNDS):
            few, at = yield from here.on_features(_working_set(here, x, pull, growth))
            few = yield from few.on_curved_points()
            x[at] = yield from self._within(few, x[at], pull[at], l1[at])
            if starts_at_v:
                break
            # From elsewhere, a lower place need not be lower than v yet.
            pull = here.gradient + (yield from here.times(x - v))
            if (here.gradient + pull).dot(x - v) / 2 + l1.dot(np.abs(x) - np.abs(v)) < 0:
                break
        self._guess = x
        return x

    def has_its_zeros(self, v: Floats) -> bool:
        """Whether v is zero wherever the last minimum is. A shortened step stops before that."""
        return not v[self._guess == 0].any()

    def _within(
        self, few: Quadratic, x: Floats, pull: Floats, l1: Floats
    ) -> Generator[None, None, Floats]:
        """Lower the parabola, whose slope at x is `pull`, with these few features."""
        diagonal = yield from few.loss_diagonal()
        goal, gram = None, _cheap_hessian(few)
        most = PATIENCE if gram else MOST_PRODUCTS
        for _ in range(ROUNDS):
            slope = _slope(x, pull, l1)
            left = float(slope.dot(slope / diagonal))
            goal = 1e-2 * left if goal is None else goal
            if left <= goal:
                break
            signs = np.where(x != 0, np.sign(x), -np.sign(slope)) * (l1 > 0)
            inverse = ((signs != 0) | (l1 == 0)) / diagonal
            damping = self._damping * diagonal

            def times(u: Floats, damping: Floats = damping) -> Generator[None, None, Floats]:
                return (yield from few.times(u)) + damping * u

            if not (gram and self._is_slow):
                step, solved = yield from conjugate_gradients(
                    times, -slope, inverse, max(goal / 2, 0.03 * left), most
                )
                self._is_slow = not solved
            else:
                H, free = gram(), np.flatnonzero(inverse)
                yield None
                step = np.zeros(len(x))
                step[free] = solve(H[free][:, free] + np.diag(damping[free]), -slope[free])
            for tries in range(30):
                to = x + step / 3**tries
                to[to * signs < 0] = 0
                image = yield from few.times(to - x)
                if (to - x).dot(slope + image / 2) < 0:
                    x, pull = to, pull + image
                    break
            else:
                break
            self._damping = min(max(self._damping * (4**tries if tries else 0.4), 1e-12), 1.0)
        return x


def _cheap_hessian(few: Quadratic) -> Callable[[], Floats] | None:
    """What gives H, for a few sparse features. Under a margin, exact steps save no time."""
    design, objective = few.parts[0].design, few.objective
    if len(few.parts) > 1 or few.curvatures[0].ndim > 1 or objective.loss.zero_beyond_margin:
        return None
    if not (isinstance(design, ImplicitDesign) and design.is_sparse):
        return None
    if design.size > MOST_WEIGHTS or stored(design.X) * (row_width(design.X) + 1) > MOST_PAIRS:
        return None
    return cache(lambda: design.gram(objective.C * few.curvatures[0]))


def _working_set(here: Quadratic, x: Floats, pull: Floats, growth: float | None) -> Ints:
    """The features in use, and a share `growth` more of those that are pulled the hardest."""
    excess = np.abs(_slope(x, pull, here.objective.penalty.l1))
    size = here.objective.design.size
    used, wanted = (a.reshape(-1, size)[:, :-1].max(axis=0) for a in (x != 0, excess))
    wanted[used] = np.inf
    candidates, most = np.flatnonzero(wanted), int(np.count_nonzero(used))
    if growth is not None:
        most += max(int(growth * (most + FEW_FEATURES)), 20)
    return np.sort(candidates[np.argsort(-wanted[candidates])[:most]])


def _slope(x: Floats, pull: Floats, l1: Floats) -> Floats:
    """With the penalty's part. At zero, the penalty holds against as much of the pull as it can."""
    return pull + np.where(x != 0, l1 * np.sign(x), -np.clip(pull, -l1, l1))
