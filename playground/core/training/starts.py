"""A random start that is worth watching."""

import math

import numpy as np

from playground.core.arrays import Floats
from playground.core.objective.objective import Objective
from playground.core.solvers.exact.interface import SolverInput


def random_start(inputs: SolverInput, stream: int) -> Floats:
    """A boundary through the data's center, turned well past a right angle from a good one.

    One that faced exactly backward would flip over instead of turning.
    """
    A, d = inputs.coordinates.A, len(inputs.coordinates.A) - 1
    rows = len(inputs.start) // len(A)
    random = np.random.default_rng([inputs.seed, stream])
    Z, y, enough = A[:-1], inputs.y, max(20_000 // d, 200)
    if len(y) > enough:
        some = random.integers(len(y), size=enough)
        Z, y = Z.take(some, axis=1), y[some]
    center = Z.mean(axis=1)
    Z = Z - center[:, None]
    varies = Z.max(axis=1) > Z.min(axis=1)
    spread = np.where(varies, np.maximum(np.sqrt((Z * Z).mean(axis=1)), 1e-50), np.inf)

    members = y == (np.arange(rows)[:, None] if rows > 1 else np.ones((1, 1)))
    good = _unit(members @ Z.T / spread)
    across = random.standard_normal((rows, d)) * varies
    across -= good * (across * good).sum(axis=1, keepdims=True)
    angle = np.radians(random.uniform(105, 130, (rows, 1)))
    w = (np.cos(angle) * good + np.sin(angle) * _unit(across)) / spread

    if objective := inputs.objective_if_any:
        # Under a strong penalty the optimum is tiny, and a larger start would hide it to the end.
        pull = objective.total_weight * math.sqrt(max(members.mean(), 1 / len(y))) / 2
        w /= 1 + float((objective.penalty.l2[:d] * w * w).sum(axis=1).max()) / pull
    return np.column_stack([w, -(w @ center)]).ravel()


def scaled_down(objective: Objective, start: Floats) -> Floats:
    """The same boundary with smaller weights, if these are so large that they cost digits."""
    size = max(np.abs(start).max(), objective.penalty.value(start) / objective.total_weight)
    if size < 1e3:
        return start
    v: Floats = start / max(np.abs(start).max(), 1.0)
    excess = objective.penalty.value(v) / objective.total_weight
    return v / max(excess if objective.penalty.is_l1 else excess**0.5, 1.0)


def _unit(rows: Floats) -> Floats:
    lengths = np.sqrt((rows * rows).sum(axis=1, keepdims=True))
    return rows / np.where(lengths > 1e-9, lengths, np.inf)
