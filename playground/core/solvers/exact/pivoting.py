"""The SVM's fast path for few features: trade support vectors one at a time, as simplex does.

Hold some points on the margin and head for the best weights that keep them there. The objective
has a kink wherever a point crosses the margin; if its lowest place is such a kink, hold that point
too. On arrival, a held point whose dual α is outside [0, C] is let go.

Ties can make this circle, so it may give up. It never returns an answer that it has not proved.
"""

from collections.abc import Generator

import numpy as np

from playground.core.arrays import Floats, Mask


def pivot(
    l2: Floats, M: Floats, costs: Floats, v: Floats
) -> Generator[None, None, tuple[Floats, Floats, int] | None]:
    """The optimal weights, every point's dual and the passes taken. M holds yᵢ (xᵢ, 1)."""
    p, held, arrived = len(v), list[int](), False
    inside = v.dot(M) < 1
    system, right = np.zeros((2 * p, 2 * p)), np.ones(2 * p)
    system[:p, :p] = np.diag(l2)
    for passes in range(1, 40 + 20 * p):
        yield None
        # l2·v − Σ αᵢ Mᵢ = pull of the intruders, and each held margin is 1.
        size, pull = p + len(held), M.dot(costs * inside)
        system[p:size, :p] = rows = M.take(held, axis=1).T
        system[:p, p:size] = -rows.T
        system[p - 1, p - 1] = 0.0 if held else l2[0]  # Any value will do to choose a direction.
        right[:p] = pull
        try:
            solution = np.linalg.solve(system[:size, :size], right[:size])
        except np.linalg.LinAlgError:
            return None
        target: Floats = solution[:p].astype(np.float64, copy=False)

        if (arrived and held) or len(held) == p:
            v, arrived, shares = target, False, solution[p:] / costs[held] - 0.5
            worst = int(np.abs(shares).argmax())
            if abs(shares[worst]) <= 0.5 + 1e-12:
                duals = costs * inside
                duals[held] = solution[p:]
                return (v, duals, passes) if _proved(l2, M, costs, v, duals) else None
            inside[held.pop(worst)] = shares[worst] > 0
        elif arrived and _proved(l2, M, costs, v, costs * inside):
            return v, costs * inside, passes
        else:
            v, arrived = _advance(l2, M, costs, v, target - v, pull, inside, held)
    return None


def _advance(
    l2: Floats,
    M: Floats,
    costs: Floats,
    v: Floats,
    step: Floats,
    pull: Floats,
    inside: Mask,
    held: list[int],
) -> tuple[Floats, bool]:
    """Go to the lowest place along `step`; update `inside` and `held`. True if none crossed."""
    change = step.dot(M)
    speed = np.abs(change)
    speed[held] = 0
    heading = ((change > 0) == inside) & (speed > 1e-12)
    crossers = heading.nonzero()[0]
    times = (1 - v.dot(M).take(crossers)) / change.take(crossers)
    if held and len(times) > 500:
        soon = (times < 1).nonzero()[0]
        crossers, times = crossers.take(soon), times.take(soon)
    order = times.argsort()
    crossers, times = crossers.take(order), times.take(order)

    push = l2 * step
    curvature = float(push.dot(step))
    slope = float(push.dot(v) - pull.dot(step))
    jumps = (costs.take(crossers) * speed.take(crossers)).cumsum()
    passed = int((jumps + curvature * times).searchsorted(-slope))
    inside[crossers[:passed]] ^= True
    slope += jumps[passed - 1] if passed else 0.0
    if passed < len(times) and slope + curvature * times[passed] < 0:
        held.append(int(crossers[passed]))
        inside[held[-1]] = False
        return v + times[passed] * step, False
    if not passed and held:
        return v + step, True
    return (v - slope / curvature * step if curvature else v), not passed


def _proved(l2: Floats, M: Floats, costs: Floats, v: Floats, duals: Floats) -> bool:
    """The dual objective at any valid duals is a lower bound."""
    primal = l2.dot(v * v) / 2 + costs.dot(np.maximum(1 - v.dot(M), 0.0))
    pull, total = M.dot(duals), duals.sum()
    dual = total - pull[:-1].dot(pull[:-1] / l2[:-1]) / 2
    return bool(primal - dual + abs(pull[-1]) * (1 + abs(v[-1])) <= 1e-11 * primal)
