"""The mean and the standard deviation of each column, as standardizing takes them."""

import numpy as np

from playground.core.arrays import Floats

# Dividing by less would let the square of a weight overflow.
SMALLEST_SCALE = 1e-50


def moments(X: Floats) -> tuple[Floats, Floats]:
    """Each column's mean and population standard deviation, which is 1 for a constant column."""
    # Measuring from the first row makes a constant column exactly zero.
    shifted = X - X[0]
    mean = shifted.sum(axis=0) / len(X)
    shifted -= mean
    return X[0] + mean, usable_scale(np.sqrt(np.einsum("ij,ij->j", shifted, shifted) / len(X)))


def usable_scale(scale: Floats) -> Floats:
    return np.where(scale > 0, np.maximum(scale, SMALLEST_SCALE), 1.0)
