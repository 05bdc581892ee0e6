"""Two exact arguments that take only a few passes over the points, however many the features."""

import numpy as np

from playground.core.arrays import Ints, Mask
from playground.core.matrix import Matrix, Sparse, dense_row, with_values
from playground.core.separability.work import ELEMENT, ROUND, Work, one_pass

_PAIRS_COMPARED = 20


def identical_rows(X: Matrix, positive: Mask) -> Work[Ints | None]:
    """A negative and a positive row with the same values, if any is found."""
    n, d = X.shape
    yield one_pass(X) + 150 * n + 10 * d + ROUND
    keys = X @ np.random.default_rng(0).random(d)
    order = np.argsort(keys)
    sides, keys = positive[order], keys[order]
    # A product may round equal rows differently, by where they stand in the matrix.
    steps = np.diff(keys)
    close = np.flatnonzero((sides[1:] != sides[:-1]) & (steps <= 1e-13 * np.abs(keys[1:])))
    for k in close[np.argsort(steps[close], kind="stable")][:_PAIRS_COMPARED]:
        yield 3 * ELEMENT * d + ROUND
        rows: Ints = order[[k + 1, k] if sides[k] else [k, k + 1]]
        if np.array_equal(dense_row(X, rows[0]), dense_row(X, rows[1])):
            return rows
    return None


def contested_rows(X: Sparse, positive: Mask) -> Work[Ints]:
    """Rows that are separable exactly if all of them are.

    Where a word occurs in one class alone, no mix that has a share of it equals a mix of the other
    class. Its rows can go, and then more words may occur in one class alone.
    """
    yield 3 * one_pass(X)
    signs = present = with_values(X, np.sign(X.data))
    if (signs.data < 0).any():
        present = with_values(X, np.abs(signs.data))
    y, left = 2.0 * positive - 1, np.ones(len(positive), dtype=bool)
    while True:
        yield 3 * one_pass(X) + 2 * ROUND
        # Sums of ±1 are exact.
        one_sided = np.abs((y * left) @ signs) == (1.0 * left) @ present
        gone = left & (present @ (1.0 * one_sided) > 0)
        left &= ~gone
        if 100 * np.count_nonzero(gone) <= np.count_nonzero(left):
            return np.flatnonzero(left)
