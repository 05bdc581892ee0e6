"""How one chosen column becomes features, as the training rows settled it.

Each takes the column's values as `Table.values` gives them: a number, or the place of a level, a
text or a vector.
"""

from __future__ import annotations

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np

from playground.core.arrays import Floats, Ints, Mask
from playground.core.data.columns import NO_CODE, CategoryColumn, Column, SparseColumn, TextColumn
from playground.core.data.lifts import symbol
from playground.core.data.word_counts import WordCounts, words_of
from playground.core.matrix import Sparse, sparse

MISSING_LEVEL = "(missing)"


@dataclass(frozen=True)
class NumberEncoding:
    levels: ClassVar[tuple[str, ...]] = ()
    is_direct: ClassVar[bool] = True
    is_sparse: ClassVar[bool] = False
    width: ClassVar[int] = 1  # The number of its features.

    column: str
    fill: float | None = None  # What stands in for a missing value: the training mean.

    @property
    def names(self) -> tuple[str, ...]:
        return (self.column,)

    def name(self, feature: int) -> str:
        return self.column

    def encode(self, values: Floats) -> Floats:
        return values[:, None]

    def unseen(self, values: Floats) -> Mask:
        return np.zeros(len(values), dtype=bool)


@dataclass(frozen=True)
class CategoryEncoding:
    """A 0/1 feature for each level in training but the first, which the intercept stands for."""

    is_sparse: ClassVar[bool] = False

    column: str
    levels: tuple[str, ...]  # The ticks of its axis.
    seen: tuple[int, ...]  # The places of those that training has.
    fill: float | None = None  # The place of a missing value, which is a level of its own.

    @property
    def is_direct(self) -> bool:
        """Whether its one feature is its place on the axis."""
        return len(self.levels) == 2 and self.seen == (0, 1)

    @property
    def width(self) -> int:
        return max(len(self.seen) - 1, 0)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(map(self.name, range(self.width)))

    def name(self, feature: int) -> str:
        return f"{self.column} = {self.levels[self.seen[feature + 1]]}"

    def encode(self, values: Floats) -> Floats:
        if self.is_direct:
            return values[:, None]
        indicators: Floats = (np.array(self.seen[1:])[:, None] == values.round()).T.astype(float)
        return indicators

    def unseen(self, values: Floats) -> Mask:
        return ~np.isin(values.round(), self.seen)


@dataclass(frozen=True, eq=False)
class _SparseEncoding:
    levels: ClassVar[tuple[str, ...]] = ()
    is_direct: ClassVar[bool] = False
    is_sparse: ClassVar[bool] = True

    column: str
    fill: float | None  # NO_CODE where a missing value is a row of zeros.

    def unseen(self, values: Floats) -> Mask:
        return np.zeros(len(values), dtype=bool)


@dataclass(frozen=True, eq=False)
class VectorEncoding(_SparseEncoding):
    """Each entry of a sparse column's vectors is a feature."""

    vectors: Sparse

    @property
    def width(self) -> int:
        return int(self.vectors.shape[1])

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(map(symbol, range(self.width)))

    def name(self, feature: int) -> str:
        return symbol(feature)

    def encode(self, values: Floats) -> Sparse:
        return _rows_of(self.vectors, values)


@dataclass(frozen=True, eq=False)
class WordEncoding(_SparseEncoding):
    """A count for each word of the training rows. Any other word counts for nothing."""

    counted: WordCounts | None  # None while there is no training row.
    seen: Ints  # Places among its words.

    @property
    def width(self) -> int:
        return len(self.seen)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(self.counted.words[k] for k in self.seen.tolist()) if self.counted else ()

    def name(self, feature: int) -> str:
        assert self.counted
        return self.counted.words[int(self.seen[feature])]

    def place(self, word: str) -> int | None:
        """Its feature, if training saw it."""
        k = bisect_left(range(self.width), word, key=self.name)
        return k if k < self.width and self.name(k) == word else None

    def encode(self, values: Floats) -> Sparse:
        if not self.counted:
            return sparse(np.empty((len(values), 0)))
        counts = _rows_of(self.counted.counts, values)
        return counts if self.width == counts.shape[1] else counts[:, self.seen]

    def encode_text(self, text: str) -> Floats:
        """The features of a sentence that is not in the table."""
        known = [k for k in map(self.place, words_of(text)) if k is not None]
        return np.bincount(np.array(known, dtype=np.intp), minlength=self.width).astype(float)


def _rows_of(matrix: Sparse, values: Floats) -> Sparse:
    rows = values.astype(np.intp)
    if len(rows) == matrix.shape[0] and np.array_equal(rows, np.arange(len(rows))):
        return matrix
    taken = matrix[rows[rows != NO_CODE]]
    ends = taken.indptr[np.append(0, np.cumsum(rows != NO_CODE))]
    return sparse(taken.data, taken.indices, ends, shape=(len(rows), matrix.shape[1]))


Encoding = NumberEncoding | CategoryEncoding | VectorEncoding | WordEncoding


def fit_encoding(column: Column, training: Floats, fill: bool) -> Encoding:
    """Where there is no training row yet, every level counts as seen, and no word."""
    if isinstance(column, SparseColumn):
        return VectorEncoding(column.name, NO_CODE if fill else None, column.vectors)
    if isinstance(column, TextColumn):
        counted, seen = column.word_counts if len(training) else None, np.arange(0)
        if counted:
            rows = _rows_of(counted.counts, np.nan_to_num(training, nan=NO_CODE))
            seen = np.flatnonzero(np.bincount(rows.indices))
        return WordEncoding(column.name, NO_CODE if fill else None, counted, seen)
    gaps = np.isnan(training) if fill else None
    if not isinstance(column, CategoryColumn):
        if gaps is None:
            return NumberEncoding(column.name)
        return NumberEncoding(column.name, 0.0 if gaps.all() else float(training[~gaps].mean()))
    levels, place = column.levels, None
    if fill and not column.known.all():
        levels, place = (*levels, MISSING_LEVEL), float(len(levels))
        training = np.nan_to_num(training, nan=place)
    found = np.flatnonzero(np.bincount(training.astype(np.int8))).tolist() or range(len(levels))
    return CategoryEncoding(column.name, levels, tuple(found), place)
