"""The linear SVM: interior-point steps, then an exact answer from the support vectors."""

from collections.abc import Generator

import numpy as np

from playground.core.arrays import Floats, Mask
from playground.core.run import Ending
from playground.core.solvers.exact.interface import Iterate, Iterates, SolverInput
from playground.core.solvers.exact.interior_point import Interior, interior_point
from playground.core.solvers.exact.linear_system import make_definite, solve
from playground.core.solvers.exact.pivoting import pivot
from playground.core.solvers.exact.working_set import first_size, working_set

TOLERANCE = 1e-10
GOOD_ENOUGH = 1e-7


def weighted_svm(inputs: SolverInput, M: Floats, costs: Floats, start: Floats) -> Iterates:
    """The SVM on the columns yᵢ (xᵢ, 1) of M, each with its own C."""
    best: Interior | None = None
    passes = 0
    for point in interior_point(inputs, M, costs, start):
        if point is None:
            yield None
            continue
        passes += 1
        if best and best.error_bound <= GOOD_ENOUGH and point.error_bound > 0.9 * best.error_bound:
            break  # Rounding has taken over.
        if best is None or point.error_bound < best.error_bound:
            best = point
        if point.error_bound <= TOLERANCE:
            break
        yield Iterate(point.v, point.value, passes)
        if np.vdot(point.slack, point.dual) < 1e-20 * point.value:
            break
    assert best is not None
    v = yield from _sharpened(inputs, M, costs, best)
    value = _value(inputs, M, costs, v)
    yield Iterate(v, value, passes)
    error_bound = best.error_bound + value / best.value - 1
    return Ending.CONVERGED if error_bound <= 1e-6 else Ending.STALLED


def _sharpened(
    inputs: SolverInput, M: Floats, costs: Floats, point: Interior
) -> Generator[None, None, Floats]:
    """Interior points only approach the margin. Put the support vectors exactly on it."""
    (spare, intrusion), (alpha, beta) = point.slack, point.dual
    inside = intrusion > beta / costs
    on_margin = ~inside & (spare < alpha / alpha.max())
    yield None
    exact = clear_of_rounding(
        inputs, _on_margin(inputs.objective.penalty.l2, M, costs * inside, on_margin)
    )
    plain = clear_of_rounding(inputs, point.v)
    better = _value(inputs, M, costs, exact) <= _value(inputs, M, costs, plain) * (1 + 1e-12)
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
        w += solve(make_definite((free * l2[:-1]) @ free.T), free @ force) @ free
    return np.append(w, labels[0] - w @ points[0])


def _can_pivot(inputs: SolverInput) -> bool:
    strengths = (inputs.objective.penalty.l2[:-1] / inputs.objective.C).tolist()
    return (
        inputs.full_steps and len(strengths) <= 6 and 1e-8 < min(strengths) <= max(strengths) < 1e8
    )


def _quickest(inputs: SolverInput, M: Floats, costs: Floats, start: Floats) -> Iterates:
    found = (
        (yield from pivot(inputs.objective.penalty.l2, M, costs, start))
        if _can_pivot(inputs)
        else None
    )
    if found is None:
        return (yield from weighted_svm(inputs, M, costs, start))
    v, duals, passes = found
    shares = duals / costs
    inside = shares > 1 - 1e-9
    if not (~inside & (duals > 1e-9 * duals.max())).any():
        v = _on_margin(inputs.objective.penalty.l2, M, costs * inside, np.zeros_like(inside))
    v = clear_of_rounding(inputs, v)
    yield Iterate(v, _value(inputs, M, costs, v), passes)
    return Ending.CONVERGED


def clear_of_rounding(inputs: SolverInput, v: Floats) -> Floats:
    """With a huge C, a margin that rounds to just under 1 would swamp the objective."""
    blur = max(inputs.coordinates.rounding(v), 1e-12)
    _, heaviest = inputs.objective.weight_range
    costly = heaviest * blur > 1e-8 * inputs.objective.penalty.value(v) > 0
    return v * (1 + 8 * blur) if costly and blur < 1e-7 else v


def _value(inputs: SolverInput, M: Floats, costs: Floats, v: Floats) -> float:
    return inputs.objective.penalty.value(v) + float(costs.dot(np.maximum(1 - v @ M, 0.0)))


def exact_svm(inputs: SolverInput) -> Iterates:
    """Choose the way by the number of points."""
    if len(inputs.y) > max(20_000 if _can_pivot(inputs) else 1_500, 4 * first_size(inputs)):
        return working_set(inputs, _quickest)
    costs = inputs.objective.weights_at(slice(None))
    return _quickest(inputs, inputs.coordinates.A * inputs.y, costs, inputs.start)
