"""The design matrix X, dense or sparse: what is not simply `@`, `.T` or `.shape` in both.

A sparse one is a `csr_array` of floats. SciPy is imported only once there is one.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from playground.core.arrays import Floats, Ints

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Sparse: TypeAlias = "csr_array"
Matrix: TypeAlias = "Floats | csr_array"


def is_sparse(X: Matrix) -> bool:
    return not isinstance(X, np.ndarray)


def sparse(*parts: Any, shape: tuple[int, int] | None = None) -> Sparse:
    """From a dense matrix, or from (data, indices, indptr) and a shape."""
    from scipy.sparse import csr_array

    return csr_array(parts if len(parts) > 1 else parts[0], shape=shape, dtype=np.float64)


def side_by_side(parts: Sequence[Matrix]) -> Sparse:
    from scipy.sparse import hstack

    return parts[0] if len(parts) == 1 else hstack([*map(sparse, parts)], format="csr")


def stacked(parts: Sequence[Sparse]) -> Sparse:
    from scipy.sparse import vstack

    return vstack(parts, format="csr")


def stored(X: Matrix) -> int:
    """How many values it keeps in memory."""
    return int(X.size)


def take_rows(X: Matrix, rows: Sequence[int] | Ints) -> Matrix:
    """A dense result has each column contiguous, which is what makes X @ w fast."""
    return X[np.asarray(rows, dtype=np.intp)] if is_sparse(X) else np.asfortranarray(X[rows])


def dense_row(X: Matrix, row: int) -> Floats:
    values: Floats = _sparse(X)[row : row + 1].toarray()[0] if is_sparse(X) else X[row]
    return values


def stored_values(X: Matrix) -> Floats:
    """In any order. A sparse matrix has zeros besides."""
    values: Floats = _sparse(X).data if is_sparse(X) else X
    return values


def column_means(X: Matrix) -> Floats:
    total: Floats = X.sum(axis=0)
    return total / max(X.shape[0], 1)


def column_spreads(X: Matrix) -> Floats:
    """The population standard deviations."""
    if not is_sparse(X):
        return np.array([column.std() for column in X.T])
    (n, d), indices = X.shape, _sparse(X).indices
    mean = column_means(X)
    squares = np.bincount(indices, np.square(stored_values(X) - mean[indices]), d)
    zeros = n - np.bincount(indices, minlength=d)
    spread: Floats = np.sqrt((squares + zeros * mean * mean) / max(n, 1))
    # The mean of equal values is off by rounding, and so would their spread be.
    return np.where(spread > 1e-14 * np.abs(mean), spread, 0.0)


def column_ranges(X: Matrix) -> tuple[Floats, Floats]:
    """The lowest and the highest value of each column. It needs a row."""
    if not is_sparse(X):
        return X.min(axis=0), X.max(axis=0)
    (n, d), indices = X.shape, _sparse(X).indices
    full = np.bincount(indices, minlength=d) == n
    low, high = np.where(full, np.inf, 0.0), np.where(full, -np.inf, 0.0)
    np.minimum.at(low, indices, stored_values(X))
    np.maximum.at(high, indices, stored_values(X))
    return low, high


def _sparse(X: Matrix) -> Sparse:
    return X
