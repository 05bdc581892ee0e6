"""The SVM's fast path for many points.

Only the points near the margin decide the answer. So solve on a sample, keep the points nearest to
the margin, and merge the rest into four heavy points: each class's mean on either side of it. The
hinge of a mean is at most the mean of the hinges, so this small problem's optimum is a lower bound.
When its answer costs no more on all the points, that answer is the optimum.
"""

from collections.abc import Callable, Generator
from dataclasses import replace

import numpy as np

from playground.core.arrays import Floats, Ints, Mask
from playground.core.run import Ending
from playground.core.solvers.job import Iterate, Iterates, Job, last_of
from playground.core.space import blocks, products

# Solves the SVM on the columns yᵢ (xᵢ, 1) of a matrix, given each one's C and a start.
SmallSolver = Callable[[Job, Floats, Floats, Floats], Iterates]

TOLERANCE = 1e-10


def first_size(job: Job) -> int:
    """A sample of m places the margin to within about √(d/m), which takes in n√(d/m) points."""
    return int(max(1.5 * (len(job.y) ** 2 * len(job.start)) ** (1 / 3), 10 * len(job.start)))


def working_set(job: Job, solve: SmallSolver) -> Iterates:
    objective, n, size = job.objective, len(job.y), first_size(job)
    best, lowest, passes = job.start, np.inf, 0.0

    rows, costs = _sample(job, size // 2)
    M = job.space.A.take(rows, axis=1) * job.y[rows]
    for iterate in solve(job, M, costs, job.start):
        if iterate is None:
            yield None
            continue
        best, passes = iterate.weights, passes + len(rows) / n
        if not job.full_steps:
            yield Iterate(best, (yield from objective.value(best)), passes)
    lowest = yield from objective.value(best)

    hurried = replace(job, full_steps=True)
    kept = np.zeros(n, dtype=bool)
    while True:
        spare = yield from _spare(job, best)
        kept[_nearest(spare, size)] = True
        M, costs = yield from _merged(job, kept, spare < 0)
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
        moved = yield from _spare(job, answer.weights)
        crossed = np.flatnonzero(((moved < 0) != (spare < 0)) & ~kept)
        kept[crossed[_nearest(1 / (1e-300 + np.abs(moved[crossed])), size)]] = True
        if value < lowest:
            best, lowest = answer.weights, value
            yield Iterate(best, lowest, passes)
        size = size * 3 // 2


def _sample(job: Job, size: int) -> tuple[Ints, Floats]:
    """Some points of each class, however rare, and the C that makes each stand for the rest."""
    random = np.random.default_rng(0)
    rows, costs = [], []
    for sign in (-1, 1):
        members = np.flatnonzero(job.y == sign)
        count = min(len(members), size // 2)
        rows.append(random.choice(members, count, replace=False, shuffle=False))
        costs.append(np.full(count, job.objective.C * len(members) / count))
    return np.concatenate(rows), np.concatenate(costs)


def _spare(job: Job, v: Floats) -> Generator[None, None, Floats]:
    """Each point's margin, less 1."""
    spare = np.empty(len(job.y))
    for cut in blocks(len(spare), len(v), budget=100_000):
        spare[cut] = (v @ job.space.A[:, cut]) * job.y[cut] - 1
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


def _merged(job: Job, kept: Mask, inside: Mask) -> Generator[None, None, tuple[Floats, Floats]]:
    A, y = job.space.A, job.y
    group = (2 * (y > 0).view(np.int8) + inside.view(np.int8)) | (4 * kept.view(np.int8))
    sums = np.zeros((len(A), 4))
    for cut in blocks(len(y), len(A) + 4, budget=100_000):
        sums += products(A[:, cut], (group[cut] == _GROUPS).astype(np.float64))
        yield None
    present = sums[-1] > 0
    means = sums[:, present] / sums[-1, present] * _SIGNS[present]
    rows = np.flatnonzero(kept)
    counts = np.concatenate([np.ones(len(rows)), sums[-1, present]])
    return np.hstack([A.take(rows, axis=1) * y[rows], means]), job.objective.C * counts


_GROUPS = np.arange(4, dtype=np.int8)[:, None]
_SIGNS = np.array([-1.0, -1.0, 1.0, 1.0])
