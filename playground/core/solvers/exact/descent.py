"""Gradient descent, SGD and SAG:  v ← v − rate × gradient.

The gradient is that of the objective divided by C·n, so its data term is the mean loss. The three
differ only in how they come by it. They never stop: whoever runs them judges when they are done.
"""

import math
from collections.abc import Generator

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.objective.objective import Objective, Part
from playground.core.solvers.exact.interface import Iterate, Iterates, SolverInput
from playground.core.step_details import StochasticUpdate

# Up to this many points a stochastic step uses one of them. Above, it uses a mini-batch.
SINGLE_POINTS = 500
BATCHES = 100
# Up to this many features, the sharpest curvature is found exactly.
FEW_FEATURES = 128


def exact_gradient_descent(inputs: SolverInput) -> Iterates:
    """Every step uses all the points."""
    objective, v = inputs.objective, inputs.start
    first_rate = inputs.rate or 1 / (yield from _curvature_bound(objective))
    # A subgradient does not shrink near the optimum, so the rate has to.
    decays = inputs.rate is None and objective.loss.has_kink
    _, gradient = yield from objective.slope(v)
    k = 0
    while True:
        rate = first_rate / math.sqrt(1 + k / 50) if decays else first_rate
        rate *= _warm_up(inputs, k) / _steepness(inputs, v)
        v = _shrink(objective, v - rate * gradient / objective.total_weight, rate)
        value, gradient = yield from objective.slope(v)
        k += 1
        yield Iterate(v, value, k)


def exact_sgd(inputs: SolverInput) -> Iterates:
    """Every step trusts one point to speak for all. Each pass takes them in a new order."""
    objective, v, n = inputs.objective, inputs.start, len(inputs.y)
    random = np.random.default_rng(inputs.seed)
    batches = _batches(n, random)
    first_rate = inputs.rate or 1 / (yield from _batch_curvature_bound(objective, batches))
    steps = seen = 0
    while True:
        for rows in batches:
            rate = inputs.rate or first_rate / math.sqrt(1 + steps / 50)
            rate /= _steepness(inputs, v)
            part = objective.part(rows)
            gradient = part.design.sums(_slopes(objective, v, part)).ravel() / len(rows)
            v = _shrink(objective, v - rate * (gradient + _l2_gradient(objective, v)), rate)
            steps, seen = steps + 1, seen + len(rows)
            value = yield from objective.value(v)
            yield Iterate(v, value, seen / n, _update(rows))
        batches = _batches(n, random)


def exact_sag(inputs: SolverInput) -> Iterates:
    """Every step refreshes one point's gradient, and follows the mean of all that it remembers."""
    objective, v, n = inputs.objective, inputs.start, len(inputs.y)
    random = np.random.default_rng(inputs.seed)
    batches = _batches(n, random) if n > SINGLE_POINTS else list(np.arange(n)[:, None])
    first_rate = inputs.rate or 1 / (yield from _batch_curvature_bound(objective, batches))
    memory: dict[int, Floats] = {}  # A gradient is a slope times the point, so the slope will do.
    total = np.zeros(len(v))
    known = seen = 0
    while True:
        # Drawn with replacement: in a fixed cycle the stale gradients make SAG oscillate.
        for index in random.integers(len(batches), size=len(batches)).tolist():
            rows = batches[index]
            part = objective.part(rows)
            fresh = _slopes(objective, v, part)
            known += 0 if index in memory else len(rows)
            total += part.design.sums(fresh - memory.get(index, 0.0)).ravel()
            memory[index] = fresh
            rate = first_rate / _steepness(inputs, v)
            v = _shrink(objective, v - rate * (total / known + _l2_gradient(objective, v)), rate)
            seen += len(rows)
            value = yield from objective.value(v)
            yield Iterate(v, value, seen / n, _update(rows))


def _warm_up(inputs: SolverInput, k: int) -> float:
    """The share of 1/L at step k. All of it would reach the bottom of a round bowl at once."""
    if inputs.rate or not inputs.objective.loss.is_quadratic:
        return 1.0
    return min(1.0, 0.1 * math.pow(1.1, min(k, 25)))


def _steepness(inputs: SolverInput, v: Floats) -> float:
    """How many times more sharply the loss curves here than the automatic rate allows for."""
    objective, loss = inputs.objective, inputs.objective.loss
    if inputs.rate or not loss.steepens:
        return 1.0
    sharpest = max(float(loss.curvature(y, some.scores(v)).max()) for some, y, _ in objective.parts)
    return max(1.0, sharpest / loss.typical_curvature)


def _shrink(objective: Objective, v: Floats, rate: float) -> Floats:
    return objective.penalty.proximal_step(v, rate / objective.total_weight)


def _slopes(objective: Objective, v: Floats, part: Part) -> Floats:
    return objective.derivatives(part, part.design.scores(objective.rows_of(v)))[1]


def _l2_gradient(objective: Objective, v: Floats) -> Floats:
    return objective.penalty.gradient(v) / objective.total_weight


def _batches(n: int, random: np.random.Generator) -> list[Ints]:
    order = random.permutation(np.arange(n, dtype=np.int32))
    return list(order[:, None]) if n <= SINGLE_POINTS else np.array_split(order, BATCHES)


def _update(rows: Ints) -> StochasticUpdate | None:
    return StochasticUpdate((int(rows[0]),)) if len(rows) == 1 else None


def _curvature_bound(objective: Objective) -> Generator[None, None, float]:
    """L: with a rate of 1/L, no step of gradient descent can overshoot."""
    size = objective.design.size
    if size <= FEW_FEATURES:
        gram = yield from _gram_times(objective, np.eye(size))
        return _bound(objective, float(np.linalg.eigvalsh(gram)[-1]))
    # The power method comes from below, and a rate of up to 2/L would still descend.
    u, length = np.random.default_rng(0).standard_normal(size), 0.0
    for _ in range(30):
        u = yield from _gram_times(objective, u / np.linalg.norm(u))
        length = float(np.linalg.norm(u))
    return _bound(objective, 1.05 * length)


def _gram_times(objective: Objective, u: Floats) -> Generator[None, None, Floats]:
    """The mean of s a aᵀ, times u."""
    total = np.zeros_like(u)
    for design, _, s in objective.parts:
        total += design.sums(design.scores(u) * (1.0 if s is None else s))
        yield None
    return total / len(objective.y)


def _batch_curvature_bound(
    objective: Objective, batches: list[Ints]
) -> Generator[None, None, float]:
    """The L of the most sharply curved point or batch."""
    longest = 0.0
    for rows in batches:
        design, _, s = objective.part(rows)
        squares = design.squares(np.ones(len(rows)) if s is None else s)
        longest = max(longest, float(squares.sum()) / len(rows))
        yield None
    return _bound(objective, longest)


def _bound(objective: Objective, squared_length: float) -> float:
    return (
        objective.typical_curvature * squared_length
        + float(objective.penalty.l2.max()) / objective.total_weight
    )
