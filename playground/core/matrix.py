"""The design matrix X, dense or sparse: what is not simply `@`, `.T` or `.shape` in both.

A sparse one is a `csr_array` of floats. SciPy is imported only once there is one.
"""

from collections.abc import Generator, Sequence
from copy import copy
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from playground.core.arrays import Floats, Ints, blocks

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


def with_values(X: Sparse, values: Floats) -> Sparse:
    """Other values in the same places, which it shares with X."""
    return sparse(values, X.indices, X.indptr, shape=X.shape)


def side_by_side(parts: Sequence[Matrix]) -> Sparse:
    from scipy.sparse import hstack

    return parts[0] if len(parts) == 1 else hstack([*map(sparse, parts)], format="csr")


def stacked(parts: Sequence[Sparse]) -> Sparse:
    from scipy.sparse import vstack

    return vstack(parts, format="csr")


def joined(parts: Sequence[Matrix]) -> Generator[None, None, Matrix]:
    """One above the other, copied one at a time."""
    if len(parts) == 1:
        return parts[0]
    starts = np.cumsum([0, *(part.shape[0] for part in parts)])
    shape = int(starts[-1]), parts[0].shape[1]
    if not is_sparse(parts[0]):
        whole = np.empty(shape, order="F")
        for part, start in zip(parts, starts, strict=False):
            whole[start : start + len(part)] = part
            yield None
        return whole
    size, done = sum(map(stored, parts)), 0
    values, indices, ends = (
        np.empty(size),
        np.empty(size, np.int32),
        np.zeros(shape[0] + 1, np.int32),
    )
    for part, start in zip(map(_sparse, parts), starts, strict=False):
        values[done : done + part.nnz], indices[done : done + part.nnz] = part.data, part.indices
        ends[start : start + len(part.indptr)] = done + part.indptr
        done += part.nnz
        yield None
    return sparse(values, indices, ends, shape=shape)


def stored(X: Matrix) -> int:
    """How many values it keeps in memory."""
    return int(X.size)


def row_width(X: Matrix) -> int:
    """How many of them a row has, on average."""
    return stored(X) // max(X.shape[0], 1)


def take_rows(X: Matrix, rows: Sequence[int] | Ints) -> Matrix:
    """A dense result has each column contiguous, which is what makes X @ w fast."""
    return X[np.asarray(rows, dtype=np.intp)] if is_sparse(X) else np.asfortranarray(X[rows])


def row_range(X: Matrix, rows: slice) -> Matrix:
    """Rows that follow each other, in the memory of X."""
    if not is_sparse(X):
        return X[rows]
    whole, (start, stop, _) = _sparse(X), rows.indices(X.shape[0])
    if stop - start == X.shape[0]:
        return X
    ends = whole.indptr[start : stop + 1]
    # Handed to the constructor, a small share of an array would be copied.
    part = type(whole)((stop - start, X.shape[1]))
    part.data, part.indices = (a[ends[0] : ends[-1]] for a in (whole.data, whole.indices))
    part.indptr = ends - ends[0]
    return part


def transposed(X: Matrix) -> Matrix:
    """In the memory of X, even where that is a `row_range`."""
    if not is_sparse(X):
        return X.T
    from scipy.sparse import csc_array

    whole, result = _sparse(X), csc_array(X.shape[::-1])
    result.data, result.indices, result.indptr = whole.data, whole.indices, whole.indptr
    return result


def row_blocks(X: Matrix, rows_of_weights: int = 1) -> list[slice]:
    """The rows in blocks whose product with so many rows of weights takes a few milliseconds."""
    n, K = X.shape[0], rows_of_weights
    each = (row_width(X) + 32) * (K if is_sparse(X) else 1) + 32 * K
    return blocks(n, each, budget=2_000_000, least=64)


def times(rows: Floats, X: Matrix) -> Floats:
    """The product of each of the rows with each row of X:  rows Xᵀ."""
    if rows.ndim == 1:
        return X @ rows
    return np.ascontiguousarray((X @ rows.T).T) if is_sparse(X) else rows @ X.T


def squared(X: Matrix) -> Matrix:
    if not is_sparse(X):
        return np.square(X)
    result = copy(_sparse(X))
    result.data = np.square(result.data)
    return result


def scaled_rows(X: Matrix, factors: Floats) -> Matrix:
    if not is_sparse(X):
        return X * factors[:, None]
    return with_values(X, stored_values(X) * np.repeat(factors, np.diff(_sparse(X).indptr)))


def dense(X: Matrix) -> Floats:
    values: Floats = _sparse(X).toarray(order="F") if is_sparse(X) else X
    return values


def row_entries(X: Matrix, row: int) -> tuple[Ints, Floats]:
    """The columns where a row may differ from zero, and its values there."""
    if not is_sparse(X):
        return np.arange(X.shape[1]), X[row]
    whole = _sparse(X)
    entries = slice(whole.indptr[row], whole.indptr[row + 1])
    return whole.indices[entries], whole.data[entries]


def dense_row(X: Matrix, row: int) -> Floats:
    values: Floats = _sparse(X)[row : row + 1].toarray()[0] if is_sparse(X) else X[row]
    return values


def stored_values(X: Matrix) -> Floats:
    """In any order. A sparse matrix has zeros besides."""
    values: Floats = _sparse(X).data if is_sparse(X) else X
    return values


def reach_of(X: Matrix) -> float:
    """The size of the largest value, and at least 1."""
    values = stored_values(X)
    return max(float(values.max(initial=1)), -float(values.min(initial=0)))


def shifted(X: Matrix, offset: Floats) -> Generator[None, None, tuple[Matrix, Floats]]:
    """X − offset, and the offset as it was used: a sparse column with a zero stays as it is."""
    if not is_sparse(X):
        moved = np.empty(X.shape, order="F")
        for cut in blocks(X.shape[1], X.shape[0]):
            np.subtract(X[:, cut], offset[cut], out=moved[:, cut])
            yield None
        return moved, offset
    whole, counts = _sparse(X), np.zeros(X.shape[1])
    cuts, values = blocks(stored(X), 1), np.empty(stored(X))
    for cut in cuts:
        counts += np.bincount(whole.indices[cut], minlength=len(counts))
        yield None
    offset = np.where(counts == X.shape[0], offset, 0.0)
    for cut in cuts:
        values[cut] = whole.data[cut] - offset[whole.indices[cut]]
        yield None
    return sparse(values, whole.indices, whole.indptr, shape=whole.shape), offset


def column_sums(X: Matrix) -> tuple[Floats, Floats]:
    """Of the values, and of their squares."""
    if not is_sparse(X):
        return np.ones(X.shape[0]) @ X, np.vecdot(X.T, X.T)
    columns, values, d = _sparse(X).indices.astype(np.intp), stored_values(X), X.shape[1]
    sums, squares = (np.bincount(columns, each, d) for each in (values, values * values))
    return np.asarray(sums, np.float64), np.asarray(squares, np.float64)


def column_means(X: Matrix) -> Floats:
    total: Floats = X.sum(axis=0)
    return total / max(X.shape[0], 1)


def column_spreads(X: Matrix) -> Floats:
    """The population standard deviations."""
    if not is_sparse(X):
        return np.array([_spread(column) for column in X.T])
    (n, d), indices = X.shape, _sparse(X).indices
    mean = column_means(X)
    squares = np.bincount(indices, np.square(stored_values(X) - mean[indices]), d)
    zeros = n - np.bincount(indices, minlength=d)
    spread: Floats = np.sqrt((squares + zeros * mean * mean) / max(n, 1))
    # The mean of equal values is off by rounding, and so would their spread be.
    return np.where(spread > 1e-14 * np.abs(mean), spread, 0.0)


def _spread(column: Floats) -> float:
    """Measured from the first value, which makes it exactly zero for a constant. In blocks."""
    parts, count = blocks(len(column), 1, 65_536), max(len(column), 1)
    mean = sum(float((column[cut] - column[0]).sum()) for cut in parts) / count
    squares = sum(float(np.square(column[cut] - column[0] - mean).sum()) for cut in parts)
    return float(np.sqrt(squares / count))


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
