"""The linear SVM: interior-point steps, then an exact answer from the support vectors."""

from collections.abc import Generator

import numpy as np

from playground.core.arrays import Floats, Mask
from playground.core.run import Ending
from playground.core.solvers.interior_point import Interior, interior_point
from playground.core.solvers.job import Iterate, Iterates, Job
from playground.core.solvers.linear_system import solve, stiffen
from playground.core.solvers.pivoting import pivot
from playground.core.solvers.working_set import first_size, working_set

TOLERANCE = 1e-10
GOOD_ENOUGH = 1e-7


def svm(job: Job) -> Iterates:
    if len(job.y) > max(20_000 if _can_pivot(job) else 1_500, 4 * first_size(job)):
        return working_set(job, _quickest)
    costs = np.full(len(job.y), job.objective.C)
    return _quickest(job, job.space.A * job.y, costs, job.start)


def weighted_svm(job: Job, M: Floats, costs: Floats, start: Floats) -> Iterates:
    """The SVM on the columns yᵢ (xᵢ, 1) of M, each with its own C."""
    best: Interior | None = None
    passes = 0
    for point in interior_point(job, M, costs, start):
        if point is None:
            yield None
            continue
        passes += 1
        if best and best.doubt <= GOOD_ENOUGH and point.doubt > 0.9 * best.doubt:
            break  # Rounding has taken over.
        if best is None or point.doubt < best.doubt:
            best = point
        if point.doubt <= TOLERANCE:
            break
        yield Iterate(point.v, point.value, passes)
        if np.vdot(point.slack, point.price) < 1e-20 * point.value:
            break
    assert best is not None
    v = yield from _sharpened(job, M, costs, best)
    value = _value(job, M, costs, v)
    yield Iterate(v, value, passes)
    doubt = best.doubt + value / best.value - 1
    return Ending.CONVERGED if doubt <= 1e-6 else Ending.STALLED


def _sharpened(
    job: Job, M: Floats, costs: Floats, point: Interior
) -> Generator[None, None, Floats]:
    """Interior points only approach the margin. Put the support vectors exactly on it."""
    (spare, intrusion), (alpha, beta) = point.slack, point.price
    inside = intrusion > beta / costs
    on_margin = ~inside & (spare < alpha / alpha.max())
    yield None
    exact = clear_of_rounding(job, _on_margin(job.objective.l2, M, costs * inside, on_margin))
    plain = clear_of_rounding(job, point.v)
    better = _value(job, M, costs, exact) <= _value(job, M, costs, plain) * (1 + 1e-12)
    return exact if better else plain


def _on_margin(l2: Floats, M: Floats, paid: Floats, on_margin: Mask) -> Floats:
    """The best weights that give these points a margin of 1, while the intruders pay `paid`."""
    y, pull = M[-1], M @ paid
    if not on_margin.any():
        w = pull[:-1] / l2[:-1]
        # Any b in a range is optimal. Take the middle, as libsvm does.
        edges = y * (1 - w @ M[:-1])
        above = (y > 0) == (paid > 0)
        ends = (
            edges.min(where=above, initial=edges.max()),
            edges.max(where=~above, initial=edges.min()),
        )
        return np.append(w, sum(ends) / 2)

    # Measuring from one support vector takes b out of the equations.
    labels = y[on_margin]
    points = (M[:-1, on_margin] * labels).T
    left, sizes, right = np.linalg.svd(points - points[0], full_matrices=len(points) < len(l2))
    rank = np.count_nonzero(sizes > 1e-10 * sizes[0])
    w = ((labels - labels[0]) @ left[:, :rank] / sizes[:rank]) @ right[:rank]
    if len(free := right[rank:]):
        force = pull[:-1] - pull[-1] * points[0] - l2[:-1] * w
        w += solve(stiffen((free * l2[:-1]) @ free.T), free @ force) @ free
    return np.append(w, labels[0] - w @ points[0])


def _can_pivot(job: Job) -> bool:
    strengths = (job.objective.l2[:-1] / job.objective.C).tolist()
    return job.full_steps and len(strengths) <= 6 and 1e-8 < min(strengths) <= max(strengths) < 1e8


def _quickest(job: Job, M: Floats, costs: Floats, start: Floats) -> Iterates:
    found = (yield from pivot(job.objective.l2, M, costs, start)) if _can_pivot(job) else None
    if found is None:
        return (yield from weighted_svm(job, M, costs, start))
    v, prices, passes = found
    shares = prices / costs
    inside = shares > 1 - 1e-9
    if not (~inside & (prices > 1e-9 * prices.max())).any():
        v = _on_margin(job.objective.l2, M, costs * inside, np.zeros_like(inside))
    v = clear_of_rounding(job, v)
    yield Iterate(v, _value(job, M, costs, v), passes)
    return Ending.CONVERGED


def clear_of_rounding(job: Job, v: Floats) -> Floats:
    """With a huge C, a margin that rounds to just under 1 would swamp the objective."""
    blur = max(job.space.rounding(v), 1e-12)
    costly = job.objective.C * blur > 1e-8 * job.objective.penalty(v) > 0
    return v * (1 + 8 * blur) if costly and blur < 1e-7 else v


def _value(job: Job, M: Floats, costs: Floats, v: Floats) -> float:
    return job.objective.penalty(v) + float(costs.dot(np.maximum(1 - v @ M, 0.0)))
