"""How one chosen column becomes features, as the training rows settled it.

Each takes the column's values as `Table.values` gives them: a number, or the place of a level.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from playground.core.arrays import Floats, Mask
from playground.core.data.columns import CategoryColumn, Column

MISSING_LEVEL = "(missing)"


@dataclass(frozen=True)
class NumberEncoding:
    levels: ClassVar[tuple[str, ...]] = ()
    is_direct: ClassVar[bool] = True

    column: str
    fill: float | None = None  # What stands in for a missing value: the training mean.

    @property
    def names(self) -> tuple[str, ...]:
        return (self.column,)

    def encode(self, values: Floats) -> Floats:
        return values[:, None]

    def unseen(self, values: Floats) -> Mask:
        return np.zeros(len(values), dtype=bool)


@dataclass(frozen=True)
class CategoryEncoding:
    """A 0/1 feature for each level in training but the first, which the intercept stands for."""

    column: str
    levels: tuple[str, ...]  # The ticks of its axis.
    seen: tuple[int, ...]  # The places of those that training has.
    fill: float | None = None  # The place of a missing value, which is a level of its own.

    @property
    def is_direct(self) -> bool:
        """Whether its one feature is its place on the axis."""
        return len(self.levels) == 2 and self.seen == (0, 1)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(f"{self.column} = {self.levels[k]}" for k in self.seen[1:])

    def encode(self, values: Floats) -> Floats:
        if self.is_direct:
            return values[:, None]
        indicators: Floats = (np.array(self.seen[1:])[:, None] == values.round()).T.astype(float)
        return indicators

    def unseen(self, values: Floats) -> Mask:
        return ~np.isin(values.round(), self.seen)


Encoding = NumberEncoding | CategoryEncoding


def fit_encoding(column: Column, training: Floats, fill: bool) -> Encoding:
    """Where there is no training row yet, every level counts as seen."""
    gaps = np.isnan(training) if fill else None
    if not isinstance(column, CategoryColumn):
        if gaps is None:
            return NumberEncoding(column.name)
        return NumberEncoding(column.name, 0.0 if gaps.all() else float(training[~gaps].mean()))
    levels, place = column.levels, None
    if fill and not column.known.all():
        levels, place = (*levels, MISSING_LEVEL), float(len(levels))
        training = np.nan_to_num(training, nan=place)
    seen = np.flatnonzero(np.bincount(training.astype(np.int8))).tolist() or range(len(levels))
    return CategoryEncoding(column.name, levels, tuple(seen), place)
