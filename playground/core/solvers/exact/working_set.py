"""The SVM's fast path for many points.

Only the points near the margin decide the answer. So solve on a sample, keep the points nearest to
the margin, and merge the rest into four heavy points: each class's mean on either side of it. The
hinge of a mean is at most the mean of the hinges, so this small problem's optimum is a lower bound.
When its answer costs no more on all the points, that answer is the optimum.
"""

from collections.abc import Callable, Generator
from dataclasses import replace

import numpy as np

from playground.core.arrays import Floats, Ints, Mask, blocks, products
from playground.core.run import Ending
from playground.core.solvers.exact.interface import Iterate, Iterates, SolverInput, last_of

# Solves the SVM on the columns yᵢ (xᵢ, 1) of a matrix, given each one's C and a start.
SmallSolver = Callable[[SolverInput, Floats, Floats, Floats], Iterates]

TOLERANCE = 1e-10


def first_size(inputs: SolverInput) -> int:
    """A sample of m places the margin to within about √(d/m), which takes in n√(d/m) points."""
    return int(
        max(1.5 * (len(inputs.y) ** 2 * len(inputs.start)) ** (1 / 3), 10 * len(inputs.start))
    )


def working_set(inputs: SolverInput, solve: SmallSolver) -> Iterates:
    objective, n, size = inputs.objective, len(inputs.y), first_size(inputs)
    best, lowest, passes = inputs.start, np.inf, 0.0

    rows, costs = _sample(inputs, size // 2)
    M = inputs.coordinates.A.take(rows, axis=1) * inputs.y[rows]
    for iterate in solve(inputs, M, costs, inputs.start):
        if iterate is None:
            yield None
            continue
        best, passes = iterate.weights, passes + len(rows) / n
        if not inputs.full_steps:
            yield Iterate(best, (yield from objective.value(best)), passes)
    lowest = yield from objective.value(best)

    hurried = replace(inputs, full_steps=True)
    kept = np.zeros(n, dtype=bool)
    while True:
        spare = yield from _spare(inputs, best)
        kept[_nearest(spare, size)] = True
        M, costs = yield from _merged(inputs, kept, spare < 0)
        answer, ending = yield from last_of(solve(hurried, M, costs, best), best)
        value = yield from objective.value(answer.weights)
        passes += 3 + answer.passes * len(costs) / n
        assert answer.objective is not None
        if kept.all() or (
            ending is Ending.CONVERGED and value <= answer.objective * (1 + TOLERANCE)
        ):
            yield Iterate(answer.weights, value, passes)
            return ending

        # Keep the points that the answer took to the other side, the worst of them first.
        moved = yield from _spare(inputs, answer.weights)
        crossed = np.flatnonzero(((moved < 0) != (spare < 0)) & ~kept)
        kept[crossed[_nearest(1 / (1e-300 + np.abs(moved[crossed])), size)]] = True
        if value < lowest:
            best, lowest = answer.weights, value
            yield Iterate(best, lowest, passes)
        size = size * 3 // 2


def _sample(inputs: SolverInput, size: int) -> tuple[Ints, Floats]:
    """Some points of each class, however rare, and the C that makes each stand for the rest."""
    random = np.random.default_rng(0)
    rows, costs = [], []
    for sign in (-1, 1):
        members = np.flatnonzero(inputs.y == sign)
        count = min(len(members), size // 2)
        rows.append(random.choice(members, count, replace=False, shuffle=False))
        costs.append(inputs.objective.weights_at(rows[-1]) * len(members) / count)
    return np.concatenate(rows), np.concatenate(costs)


def _spare(inputs: SolverInput, v: Floats) -> Generator[None, None, Floats]:
    """Each point's margin, less 1."""
    spare = np.empty(len(inputs.y))
    for cut in blocks(len(spare), len(v), budget=100_000):
        spare[cut] = (v @ inputs.coordinates.A[:, cut]) * inputs.y[cut] - 1
        yield None
    return spare


def _nearest(values: Floats, count: int) -> Ints:
    """Where the values nearest to zero stand. Of many that tie, some from all over."""
    if count >= len(values):
        return np.arange(len(values))
    distances = np.abs(values)
    stride = count // 500 + 1
    limit = np.partition(distances[::stride], count // stride - 1)[count // stride - 1]
    near = np.flatnonzero(distances <= limit)
    if len(near) <= 2 * count:
        return near
    return np.random.default_rng(count).choice(near, count, replace=False, shuffle=False)


def _merged(
    inputs: SolverInput, kept: Mask, inside: Mask
) -> Generator[None, None, tuple[Floats, Floats]]:
    A, y, s = inputs.coordinates.A, inputs.y, inputs.objective.s
    group = (2 * (y > 0).view(np.int8) + inside.view(np.int8)) | (4 * kept.view(np.int8))
    sums = np.zeros((len(A), 4))
    for cut in blocks(len(y), len(A) + 4, budget=100_000):
        members = (group[cut] == _GROUPS).astype(np.float64)
        sums += products(A[:, cut], members if s is None else members * s[cut])
        yield None
    present = sums[-1] > 0
    means = sums[:, present] / sums[-1, present] * _SIGNS[present]
    rows = np.flatnonzero(kept)
    costs = np.append(inputs.objective.weights_at(rows), inputs.objective.C * sums[-1, present])
    return np.hstack([A.take(rows, axis=1) * y[rows], means]), costs


_GROUPS = np.arange(4, dtype=np.int8)[:, None]
_SIGNS = np.array([-1.0, -1.0, 1.0, 1.0])
