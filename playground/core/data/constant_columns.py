"""Columns that are constant but for rounding, as a sum of shares is: 1.0 and 0.9999999999999999."""

from collections.abc import Mapping

import numpy as np

from playground.core.arrays import Floats, Mask

# A spreadsheet keeps 15 digits, so its last one can be this much of a value.
ROUNDING = 2.5e-14


def constants_of(X: Floats) -> dict[int, float]:
    """The median of each such column. One that is exactly constant needs none."""
    if len(X) < 2:
        return {}
    # Two rows rule out nearly every column, and a few more nearly all the rest.
    alike = np.abs(X[0] - X[-1]) <= 2 * ROUNDING * np.abs(X[0])
    candidates = np.flatnonzero(alike & _is_constant(X[:32])).tolist() if alike.any() else []
    columns = ((j, X[:, j]) for j in candidates)
    return {j: float(np.median(x)) for j, x in columns if _is_constant(x) and (x != x[0]).any()}


def with_constants(X: Floats, constants: Mapping[int, float]) -> Floats:
    """X with each value that is its column's constant up to rounding made equal to it."""
    X = X.copy(order="F") if constants else X
    for j, value in constants.items():
        X[np.abs(X[:, j] - value) <= 2 * ROUNDING * abs(value), j] = value
    return X


def without_rounding(X: Floats) -> Floats:
    """Scaling would make a feature of the last digit."""
    return with_constants(X, constants_of(X))


def _is_constant(X: Floats) -> Mask:
    high = X.max(axis=0)
    constant: Mask = high - X.min(axis=0) <= ROUNDING * np.abs(high)
    return constant
