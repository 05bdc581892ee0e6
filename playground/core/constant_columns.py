"""Columns that are constant but for rounding, as a sum of shares is: 1.0 and 0.9999999999999999."""

import numpy as np

from playground.core.arrays import Floats, Mask

# A spreadsheet keeps 15 digits, so its last one can be this much of a value.
ROUNDING = 2.5e-14


def without_rounding(X: Floats) -> Floats:
    """X with each such column at its median. Scaling would make a feature of the last digit."""
    if len(X) < 2:
        return X
    steady = X
    # The first rows rule out nearly every column.
    for j in np.flatnonzero(_is_constant(X[:32])):
        column = X[:, j]
        if _is_constant(column) and (column != column[0]).any():
            steady = steady.copy(order="F") if steady is X else steady
            steady[:, j] = np.median(column)
    return steady


def _is_constant(X: Floats) -> Mask:
    high = X.max(axis=0)
    constant: Mask = high - X.min(axis=0) <= ROUNDING * np.abs(high)
    return constant
