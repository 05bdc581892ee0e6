"""Exact checks of the two proofs: a boundary with a margin, or a point inside both hulls.

Each check first tries floats with a bound on their error, and computes exactly what that leaves
in doubt. Values count as the decimals that were typed.
"""

import decimal
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

import numpy as np

from playground.core.arrays import Floats, Ints, Mask
from playground.core.data.lifts import Term
from playground.core.matrix import Matrix, is_sparse, stored
from playground.core.separability.arithmetic import (
    EXACT,
    ROUNDING,
    Numbers,
    decimals,
    typed,
    typing_error,
    whole_numbers,
)
from playground.core.separability.work import DECIMAL, ELEMENT, ROUND, TYPED, Work, one_pass

FLOAT_BATCH = 500_000  # Values handled between two yields.
EXACT_BATCH = 4_000
# Covers what underflow can take from a value, a lifted one included.
_UNDERFLOW = 1e-250


@dataclass(frozen=True, eq=False)
class TwoClasses:
    """The points of a two-class question."""

    X: Matrix
    positive: Mask
    terms: Sequence[Term] = ()

    def batches(self) -> list[slice]:
        n = len(self.positive)
        size = max(1, FLOAT_BATCH // (stored(self.X) // n + 4))
        return [slice(start, start + size) for start in range(0, n, size)]

    @cached_property
    def slack(self) -> float:
        """A bound on the error of a float sum over one row, relative to the sizes of its parts."""
        return typing_error(self.terms) + (int(self.X.shape[1]) + 8) * ROUNDING


def short_of(classes: TwoClasses, weights: Numbers, floor: float, most: int) -> Work[Ints]:
    """Rows where y·f(x) ≤ floor: the worst, and at most `most`. An empty answer is a proof."""
    X, positive = classes.X, classes.positive
    rounded = weights.astype(np.float64)
    w, b, size = rounded[:-1], rounded[-1], np.abs(rounded) + _UNDERFLOW
    found, margins, doubtful = [], [], []
    for batch in classes.batches():
        part = X[batch]
        with np.errstate(all="ignore"):
            margin = part @ w + b
            margin *= 2.0 * positive[batch] - 1
            margin -= floor
            # One bound for the whole batch clears nearly every row at no cost.
            reach = max(part.max(), -part.min(), 1)
            spare = _UNDERFLOW * size.sum() + 2 * ROUNDING * floor
            near = np.flatnonzero(~(margin > classes.slack * reach * size.sum() + spare))
            margin = margin[near]
            error = classes.slack * (abs(part[near]) @ size[:-1] + size[-1]) + spare
            short, clear = margin < -error, margin > error
        found.append(near[short] + batch.start)
        margins.append(margin[short])
        doubtful.append(near[~(short | clear)] + batch.start)
        yield (4 + 12 * len(near) // part.shape[0]) * one_pass(part) + ROUND
    rows = np.concatenate(found)
    if len(rows) > most:
        rows = rows[np.argpartition(np.concatenate(margins), most)[:most]]
    if len(rows):
        return rows
    return (yield from _exactly_short(classes, weights, floor, np.concatenate(doubtful)))[:most]


def _exactly_short(classes: TwoClasses, weights: Numbers, floor: float, rows: Ints) -> Work[Ints]:
    if is_sparse(classes.X):
        return rows  # Its boundaries leave so much room that any doubt may count as a failure.
    exact = decimals(weights)
    if not all(value.is_finite() for value in exact):
        return rows
    size = max(1, EXACT_BATCH // len(weights))
    for start in range(0, len(rows), size):
        part = rows[start : start + size]
        yield (TYPED + 2 * DECIMAL) * len(part) * len(weights)
        with decimal.localcontext(EXACT):
            score = typed(classes.X[part], classes.terms) @ exact[:-1] + exact[-1]
            short = np.where(classes.positive[part], score, -score) <= Decimal(floor)
        if short.any():
            found: Ints = part[short]
            return found
    return rows[:0]


def surely_meet(classes: TwoClasses, rows: Ints) -> Floats | None:
    """Shares of `rows` that mix to a common point, where floats can prove that all are positive.

    The shares solve A λ = e. With any R for which ‖I − RA‖ < 1, a computed λ is off by at most
    ‖R (e − A λ)‖ / (1 − ‖I − RA‖). That needs A to be square: a point deep inside both hulls.
    """
    points, positive = classes.X[rows], classes.positive[rows]
    if not classes.terms and len(rows) < points.shape[1] + 2:
        # A constant or repeated feature adds no equation.
        points = np.unique(points[:, (points != points[0]).any(axis=0)], axis=1)
    k = len(rows)
    if k != points.shape[1] + 2:
        return None
    with np.errstate(all="ignore"):
        centered = points - points[0]
        spread = np.abs(centered).max(axis=0)
        A = np.vstack([(centered / spread).T * (2.0 * positive - 1), positive, ~positive])
        blur = classes.slack * np.abs(A)
        blur[:-2] += ((typing_error(classes.terms) * np.abs(points) + _UNDERFLOW) / spread).T
        try:
            R = np.linalg.inv(A)
        except np.linalg.LinAlgError:
            return None
        shares: Floats = R[:, -2] + R[:, -1]
        residual = A @ shares
        residual[-2:] -= 1
        size = 2 * np.abs(R)  # Doubled, for the rounding in these bounds themselves.
        contraction = np.abs(np.eye(k) - R @ A).sum(axis=1) + size @ blur.sum(axis=1)
        error = size @ (np.abs(residual) + blur @ np.abs(shares))
        # Shares that are merely positive would prove it, but they are also shown to the user.
        sure = contraction.max() < 0.5 and 2 * error.max() < min(shares.min(), 1e-6)
    return shares if sure else None


def exactly_meet(classes: TwoClasses, rows: Ints) -> Work[Floats | None]:
    """Shares of `rows`, some perhaps zero, that mix to a common point, by exact elimination."""
    positive = classes.positive[rows]
    yield 2 * TYPED * len(rows) * classes.X.shape[1] + ROUND
    points = typed(classes.X[rows], classes.terms)
    equations = [whole_numbers(column) for column in points.T]
    # Short numbers first, because every later entry is a product with the earlier pivots.
    equations.sort(key=lambda equation: np.abs(equation).max())
    ones = np.ones(len(rows), dtype=object)
    solution = yield from _null_vector(np.array([ones, *equations]) * np.where(positive, 1, -1))
    if solution is None or min(solution) < 0 < max(solution):
        return None
    total = solution[positive].sum()
    # A share that is too small for a float must still count as positive.
    return np.array([max(part / total, 5e-324) if part else 0.0 for part in solution])


def _null_vector(matrix: Numbers) -> Work[Numbers | None]:
    """Integers λ ≠ 0 with matrix @ λ = 0, by Bareiss's elimination, whose divisions are exact."""
    pivot = 1
    for k in range(matrix.shape[1]):
        candidates = np.flatnonzero(matrix[k:, k])
        if not len(candidates):
            solution = np.zeros(matrix.shape[1], dtype=object)
            solution[k] = pivot
            for i in reversed(range(k)):
                solution[i] = -(matrix[i, i + 1 :] @ solution[i + 1 :]) // matrix[i, i]
                yield _integer_work(k - i, pivot)
            return solution
        matrix[[k, k + candidates[0]]] = matrix[[k + candidates[0], k]]
        top = matrix[k, k:]
        for row in matrix[k + 1 :, k:]:
            row[1:] = (row[1:] * top[0] - top[1:] * row[0]) // pivot
            yield _integer_work(len(row), top[0])
        pivot = top[0]
    return None


def _integer_work(count: int, typical: int) -> int:
    """For so many products and quotients of integers about as long as `typical`."""
    words = typical.bit_length() // 30
    return count * (DECIMAL + 4 * ELEMENT * words**2) + ROUND // 10
