"""Columns of equal length, none of them special."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playground.core.arrays import Floats, Ints
from playground.core.data.columns import (
    NO_CODE,
    CategoryColumn,
    Column,
    NumberColumn,
    SparseColumn,
    TextColumn,
)
from playground.core.limits import MAX_MAGNITUDE, BadInput, check_size
from playground.core.matrix import stacked


@dataclass(frozen=True, eq=False)
class Table:
    """Immutable, and equal only to itself. An edit shares the columns that it leaves alone.

    Number columns that are made together lie side by side in one array, which `values` can then
    hand out without a copy.
    """

    columns: tuple[Column, ...]

    def __post_init__(self) -> None:
        check_size(len(self))
        assert all(len(column.cells) == len(self) for column in self.columns)

    @classmethod
    def of_numbers(cls, names: Sequence[str], values: Floats) -> Table:
        """`values` (rows, columns) becomes the table's own."""
        values = np.asfortranarray(values)
        return cls(tuple(NumberColumn(name, values[:, j]) for j, name in enumerate(names)))

    def __len__(self) -> int:
        return len(self.columns[0].cells) if self.columns else 0

    def __getitem__(self, index: int) -> Column:
        return self.columns[index]

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def arrays(self) -> Iterator[NDArray[Any]]:
        """Those that own its memory."""
        for column in self.columns:
            base = column.cells.base
            yield base if isinstance(base, np.ndarray) else column.cells
            if isinstance(column, TextColumn):
                yield column.texts
            elif isinstance(column, SparseColumn):
                yield from (column.vectors.data, column.vectors.indices)

    def values(self, columns: Sequence[int], rows: Ints | None = None) -> Floats:
        """Where these rows stand on each column's axis: its number, or the place of its level,
        its text or its vector.

        A missing value is NaN. `rows` are distinct and ascending, and by default all.
        """
        chosen = [self.columns[j] for j in columns]
        rows = None if rows is not None and len(rows) == len(self) else rows
        if rows is None and (shared := _shared_array(chosen)) is not None:
            return shared
        values = np.empty((len(self) if rows is None else len(rows), len(chosen)), order="F")
        for out, column in zip(values.T, chosen, strict=True):
            if isinstance(column, NumberColumn) and rows is not None:
                np.take(column.cells, rows, out=out, mode="clip")
            else:
                out[:] = column.cells if rows is None else column.cells.take(rows)
            if not isinstance(column, NumberColumn):
                out[out == NO_CODE] = np.nan
        return values

    def only(self, columns: Sequence[int]) -> Table:
        return Table(tuple(self.columns[j] for j in columns))

    def with_column(self, index: int, column: Column) -> Table:
        """In place of the one at `index`, or after the last."""
        return Table((*self.columns[:index], column, *self.columns[index + 1 :]))

    def take(self, rows: Ints) -> Table:
        cells = self._new_cells(range(len(self.columns)), len(rows))
        for j, out in cells.items():
            np.take(self.columns[j].cells, rows, out=out, mode="clip")
        return self._with_cells(cells)

    def with_values(self, row: int, values: Mapping[int, float]) -> Table:
        """Set cells of one row, by column. They are given as `values` gives them."""
        cells = self._new_cells(sorted(values), len(self))
        for j, out in cells.items():
            out[:] = self.columns[j].cells
            out[row] = _as_cells(self.columns[j], values[j])
        return self._with_cells(cells)

    def appended(self, count: int, values: Mapping[int, ArrayLike]) -> Table:
        """More rows, which are missing in the columns that `values` lacks."""
        cells = self._new_cells(range(len(self.columns)), len(self) + count)
        for j, out in cells.items():
            column = self.columns[j]
            out[: len(self)] = column.cells
            out[len(self) :] = _as_cells(column, values[j]) if j in values else column.blank
        return self._with_cells(cells)

    def extended(self, more: Mapping[int, Column]) -> Table:
        """More rows from columns of the same kinds. A level that is new goes after the others."""
        table, values = self, {}
        for j, added in more.items():
            column, values[j] = self.columns[j], Table((added,)).values([0])[:, 0]
            if isinstance(column, CategoryColumn) and isinstance(added, CategoryColumn):
                levels = tuple(dict.fromkeys((*column.levels, *added.levels)))
                values[j] = np.array([*map(levels.index, added.levels), np.nan])[added.cells]
                table = table.with_column(j, replace(column, levels=levels))
            elif isinstance(column, TextColumn) and isinstance(added, TextColumn):
                values[j] = values[j] + len(column.texts)
                texts = np.concatenate([column.texts, added.texts])
                table = table.with_column(j, replace(column, texts=texts))
            elif isinstance(column, SparseColumn) and isinstance(added, SparseColumn):
                values[j] = values[j] + column.vectors.shape[0]
                vectors = stacked([column.vectors, added.vectors])
                table = table.with_column(j, replace(column, vectors=vectors))
            else:
                assert isinstance(column, NumberColumn) and isinstance(added, NumberColumn)
        return table.appended(max(map(len, values.values()), default=0), values)

    def _new_cells(self, columns: Sequence[int], rows: int) -> dict[int, NDArray[Any]]:
        numbers = [j for j in columns if isinstance(self.columns[j], NumberColumn)]
        cells = dict(zip(numbers, np.empty((rows, len(numbers)), order="F").T, strict=True))
        others = (j for j in columns if j not in cells)
        return cells | {j: np.empty(rows, self.columns[j].cells.dtype) for j in others}

    def _with_cells(self, cells: Mapping[int, Any]) -> Table:
        columns = enumerate(self.columns)
        return Table(tuple(replace(c, cells=cells[j]) if j in cells else c for j, c in columns))


def check_magnitude(values: Floats) -> None:
    if np.any(np.abs(values) > MAX_MAGNITUDE):
        raise BadInput(f"A value is too large: the limit is ±{MAX_MAGNITUDE:g}.")


def _as_cells(column: Column, given: ArrayLike) -> Floats:
    """A place on a category's axis stands for the nearest level."""
    values = np.asarray(given, dtype=np.float64)
    if isinstance(column, NumberColumn):
        check_magnitude(values)
        return values
    count = len(column.levels) if isinstance(column, CategoryColumn) else np.inf
    cells: Floats = np.nan_to_num(np.minimum(np.maximum(values.round(), 0), count - 1), nan=NO_CODE)
    return cells


def _shared_array(columns: Sequence[Column]) -> Floats | None:
    """These columns as one matrix, if they already lie one after another."""
    base = columns[0].cells.base if columns and isinstance(columns[0], NumberColumn) else None
    if not isinstance(base, np.ndarray) or any(c.cells.base is not base for c in columns):
        return None
    first, size = columns[0].cells, columns[0].cells.nbytes
    start = first.ctypes.data
    if any(c.cells.ctypes.data != start + k * size for k, c in enumerate(columns)):
        return None
    shared: Floats = np.lib.stride_tricks.as_strided(
        first, (len(first), len(columns)), (first.itemsize, size), writeable=False
    )
    return shared
