"""Number columns that make a square image, row by row in the table's order."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.data.columns import NumberColumn
from playground.core.data.table import Table

SMALLEST_SIDE = 4
_PIXEL_NAME = re.compile(r"(pixel|pix|px)[\W_]*\d+([\W_]+\d+)?|\d+x\d+|r\d+_?c\d+", re.IGNORECASE)
_ROWS_TO_JUDGE = 300
_ALIKE = 0.2  # Neighboring pixels are at least this correlated.


@dataclass(frozen=True, eq=False)
class PixelGrid:
    table: Table
    columns: tuple[int, ...]  # In the order of the features, which a choice of axes can change.

    @classmethod
    def of(cls, table: Table, columns: Sequence[int]) -> "PixelGrid | None":
        side = math.isqrt(len(columns))
        is_square = side >= SMALLEST_SIDE and side**2 == len(columns)
        if is_square and all(isinstance(table[j], NumberColumn) for j in columns):
            return cls(table, tuple(columns))
        return None

    @property
    def side(self) -> int:
        return math.isqrt(len(self.columns))

    @cached_property
    def order(self) -> Ints:
        """The feature of each pixel."""
        return np.argsort(self.columns)

    def images(self, rows: Floats) -> Floats:
        """(n, side, side), from rows of X or of w."""
        return rows[:, self.order].reshape(-1, self.side, self.side)

    def row(self, image: Floats) -> Floats:
        """As a row of X."""
        x = np.empty(image.size)
        x[self.order] = image.ravel()
        return x

    @cached_property
    def is_evident(self) -> bool:
        """Whether the names or the values say pixels. Any 16 measurements make a square too."""
        if all(_PIXEL_NAME.fullmatch(self.table.names[j].strip()) for j in self.columns):
            return True
        stride = max(len(self.table) // _ROWS_TO_JUDGE, 1)
        values = np.column_stack([self.table[j].cells[::stride] for j in sorted(self.columns)])
        return _vary_as_pixels(values[~np.isnan(values).any(axis=1)], self.side)


def are_pixels(grid: PixelGrid | None) -> bool:
    return grid is not None and grid.is_evident


def pixel_columns(table: Table, columns: Sequence[int]) -> tuple[int, ...]:
    """Those of `columns` that are evidently an image: the ones named as pixels, or else all."""
    named = [j for j in columns if _PIXEL_NAME.fullmatch(table.names[j].strip())]
    return next((tuple(c) for c in (named, columns) if are_pixels(PixelGrid.of(table, c))), ())


def _vary_as_pixels(values: Floats, side: int) -> bool:
    """They share one range, and each is like the next one and like the one below it.

    In a spectrum or a time series, a column is more like those between than the one "below".
    """
    if len(values) < 20 or not np.ptp(values):
        return False
    if np.quantile(np.ptp(values, axis=0), 0.75) < 0.8 * np.ptp(values):
        return False
    centered = values - values.mean(axis=0)
    if not (variance := float(np.square(centered).mean())):
        return False
    beside, between, below = (
        float((centered[:, lag:] * centered[:, :-lag]).mean()) / variance
        for lag in (1, side // 2, side)
    )
    return min(beside, below) > _ALIKE and below > between + 0.1
