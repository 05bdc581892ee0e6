"""The mean and the standard deviation of each column, as standardizing takes them."""

from collections.abc import Generator

import numpy as np

from playground.core import matrix
from playground.core.arrays import Floats
from playground.core.data.constant_columns import ROUNDING
from playground.core.matrix import Matrix

# Dividing by less would let the square of a weight overflow.
SMALLEST_SCALE = 1e-50


def moments(X: Floats) -> tuple[Floats, Floats]:
    """Each column's mean and population standard deviation, which is 1 for a constant column."""
    # Measuring from the first row makes a constant column exactly zero.
    shifted = X - X[0]
    mean = shifted.sum(axis=0) / len(X)
    shifted -= mean
    return X[0] + mean, usable_scale(np.sqrt(np.einsum("ij,ij->j", shifted, shifted) / len(X)))


def near_origin(X: Matrix) -> Generator[None, None, tuple[Matrix, Floats, Floats, Floats]]:
    """X − offset, the offset, and the means and standard deviations (0 if constant) of the first.

    A column far from zero, such as a date, would lose its digits in every sum. Only those move.
    """
    offset = np.zeros(X.shape[1])
    mean, square = yield from _mean_and_square(X)
    if (far := (square - mean * mean < 1e-4 * square) & (mean != 0)).any():
        offset = np.where(far, matrix.dense_row(X, 0), 0.0)
        X, offset = yield from matrix.shifted(X, offset)
        mean, square = yield from _mean_and_square(X)
    spread = np.sqrt(np.maximum(square - mean * mean, 0.0))
    return X, offset, mean, np.where(spread > ROUNDING / 2 * np.abs(offset), spread, 0.0)


def _mean_and_square(X: Matrix) -> Generator[None, None, Floats]:
    sums = np.zeros((2, X.shape[1]))
    for cut in matrix.row_blocks(X):
        sums += matrix.column_sums(matrix.row_range(X, cut))
        yield None
    mean_and_square: Floats = sums / X.shape[0]
    return mean_and_square


def usable_scale(scale: Floats) -> Floats:
    return np.where(scale > 0, np.maximum(scale, SMALLEST_SCALE), 1.0)
