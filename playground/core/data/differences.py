"""How one data set differs from another, judged by their values and not by their history.

Apart from `identical`, only points that are shown and have a label count: a "?" point changes no
result.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Floats, Ints
from playground.core.data.columns import CategoryColumn, Column, SparseColumn, TextColumn
from playground.core.data.dataset import Dataset


def same_columns(one: Dataset, other: Dataset) -> bool:
    """Whether they are the same table with the same label, whatever their rows."""
    kinds = [[type(column) for column in each.table.columns] for each in (one, other)]
    same_names = one.table.names == other.table.names
    return same_names and one.label == other.label and kinds[0] == kinds[1]


def same_points(one: Dataset, other: Dataset, labels: bool = True) -> bool:
    """Without `labels`, a point may have changed its label."""
    if one is other:
        return True
    rows = _counted_rows(one), _counted_rows(other)
    if not same_columns(one, other) or len(rows[0]) != len(rows[1]):
        return False
    # The serial numbers decide which rows are held out.
    if labels and not np.array_equal(one.serials[rows[0]], other.serials[rows[1]]):
        return False
    columns = (j for j in range(len(one.table.columns)) if labels or j != one.label)
    return all(np.array_equal(*_keys(one, other, j, rows)) for j in columns)


def count_edits(one: Dataset, other: Dataset) -> int:
    """The fewest points to add, remove, move or relabel. They must have the same columns."""
    if one is other:
        return 0
    rows = _counted_rows(one), _counted_rows(other)
    columns = [np.concatenate(_keys(one, other, j, rows)) for j in range(len(one.table.columns))]
    _, kinds = np.unique(np.column_stack(columns), axis=0, return_inverse=True)
    signs = np.repeat([1, -1], [len(rows[0]), len(rows[1])])
    surplus = np.bincount(kinds.ravel(), signs)
    # A point that went and one that came are a single edit: a move, or a new label.
    return int(max(surplus[surplus > 0].sum(), -surplus[surplus < 0].sum()))


def _counted_rows(dataset: Dataset) -> Ints:
    return np.flatnonzero(dataset.target.known & ~dataset.target.hidden)


def _keys(one: Dataset, other: Dataset, j: int, rows: tuple[Ints, Ints]) -> tuple[Floats, Floats]:
    """For one column of both, numbers that are equal where the cells are."""
    codes: dict[object, int] = {}
    keys = []
    for dataset, chosen in zip((one, other), rows, strict=True):
        column = dataset.table[j]
        cells: NDArray[Any] = column.cells[chosen]
        if j == dataset.label and dataset.styles:  # A class keeps its style when it is renamed.
            cells = np.array(dataset.styles)[cells]
        elif (values := _values(column)) is not None:
            cells = np.array([*(codes.setdefault(v, len(codes)) for v in values), -1])[cells]
        keys.append(np.where(np.isnan(cells), np.inf, cells + 0.0))
    return keys[0], keys[1]


def _values(column: Column) -> list[object] | None:
    """What its cells point at, if they do."""
    if isinstance(column, CategoryColumn):
        return list(column.levels)
    if isinstance(column, TextColumn):
        return list(column.texts.tolist())
    if isinstance(column, SparseColumn):
        vectors = column.vectors
        indices, ends = vectors.indices.astype(np.int64), vectors.indptr
        cuts = map(slice, ends[:-1], ends[1:])
        return [(indices[cut].tobytes(), vectors.data[cut].tobytes()) for cut in cuts]
    return None


def identical(one: Dataset, other: Dataset) -> bool:
    """In every row, name and class, so that a file needs only one of them."""
    return one is other or (
        _headings(one) == _headings(other)
        and _equal(one.serials, other.serials)
        and all(map(_same_column, one.table.columns, other.table.columns))
    )


def _headings(dataset: Dataset) -> tuple[object, ...]:
    kinds = [(type(column), column.role) for column in dataset.table.columns]
    return dataset.name, dataset.table.names, kinds, dataset.label, dataset.target.classes


def _same_column(one: Column, other: Column) -> bool:
    """Of two with the same name and kind."""
    if isinstance(one, CategoryColumn) and isinstance(other, CategoryColumn):
        return one.levels == other.levels and _equal(one.cells, other.cells)
    if isinstance(one, TextColumn) and isinstance(other, TextColumn):
        return one.texts is other.texts and _equal(one.cells, other.cells)
    if isinstance(one, SparseColumn) and isinstance(other, SparseColumn):
        return one.vectors is other.vectors and _equal(one.cells, other.cells)
    return _equal(one.cells, other.cells)


def _equal(one: Floats | Ints, other: Floats | Ints) -> bool:
    return one is other or np.array_equal(one, other, equal_nan=True)
