"""A random start that is worth watching."""

import math

import numpy as np

from playground.core.arrays import Floats, Targets
from playground.core.objective.design import Design
from playground.core.objective.objective import Objective
from playground.core.solvers.exact.interface import SolverInput


def random_boundary(inputs: SolverInput, stream: int) -> Floats:
    """Through the data's center, turned well past a right angle from a good one.

    One that faced exactly backward would flip over instead of turning.
    """
    rows = len(inputs.start) // inputs.coordinates.design.size
    random = np.random.default_rng([inputs.seed, stream])
    some, y = _some_points(inputs, random)
    center, spreads = some.moments()
    members = y == np.arange(rows)[:, None] if rows > 1 else (y[None] + 1) / 2
    w = _aimed_wrong(some, spreads, members, random)
    if objective := inputs.objective_if_any:
        w = _shrunk(objective, w, math.sqrt(max(members.mean(), 1 / len(y))) / 2)
    return np.column_stack([w, -(w @ center)]).ravel()


def random_line(inputs: SolverInput, stream: int) -> Floats:
    """For a number: among the points, but tilted the wrong way, and too high or too low."""
    random = np.random.default_rng([inputs.seed, stream])
    some, y = _some_points(inputs, random)
    center, spreads = some.moments()
    spread = float(y.std()) or 0.25
    w = spread * _shrunk(
        inputs.objective, _aimed_wrong(some, spreads, (y[None] - y.mean()) / spread, random), 1
    )
    height = y.mean() + spread * random.choice([-1, 1]) * random.uniform(0.6, 1)
    return np.append(w, height - w @ center)


def _some_points(inputs: SolverInput, random: np.random.Generator) -> tuple[Design, Targets]:
    design, y = inputs.coordinates.design, inputs.y
    enough = max(20_000 // (design.size - 1), 200)
    if len(y) <= enough:
        return design, y
    some = random.integers(len(y), size=enough)
    return design.points(some), y[some]


def _aimed_wrong(
    points: Design, spreads: Floats, wanted: Floats, random: np.random.Generator
) -> Floats:
    """For each row of wanted scores, weights whose own scores spread by about 1."""
    rows, d, varies = len(wanted), len(spreads), spreads > 0
    spread = np.where(varies, np.maximum(spreads, 1e-50), np.inf)
    good = _unit(points.sums(wanted - wanted.mean(axis=1, keepdims=True))[:, :-1] / spread)
    across = random.standard_normal((rows, d)) * varies
    across -= good * (across * good).sum(axis=1, keepdims=True)
    angle = np.radians(random.uniform(105, 130, (rows, 1)))
    w: Floats = (np.cos(angle) * good + np.sin(angle) * _unit(across)) / spread
    return w


def _shrunk(objective: Objective, w: Floats, pull: float) -> Floats:
    """Under a strong penalty the optimum is tiny, and a larger start would hide it to the end."""
    cost = float((objective.penalty.l2[: w.shape[1]] * w * w).sum(axis=1).max())
    return w / (1 + cost / (objective.total_weight * pull))


def scaled_down(objective: Objective, start: Floats) -> Floats:
    """The same boundary with smaller weights, if these are so large that they cost digits."""
    size = max(np.abs(start).max(), objective.penalty.value(start) / objective.total_weight)
    if size < 1e3:
        return start
    v: Floats = start / max(np.abs(start).max(), 1.0)
    excess = objective.penalty.value(v) / objective.total_weight
    return v / max(excess if objective.penalty.is_l1 else excess**0.5, 1.0)


def without_constants(objective: Objective, start: Floats) -> Floats:
    """The same scores, with no weight on a constant feature."""
    varies = objective.design.squares(np.ones(len(objective.y))) > 0
    return (objective.rows_of(start) * varies).ravel()


def _unit(rows: Floats) -> Floats:
    lengths = np.sqrt((rows * rows).sum(axis=1, keepdims=True))
    return rows / np.where(lengths > 1e-9, lengths, np.inf)
