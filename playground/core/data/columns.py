"""The kinds of column. Each keeps one array of `cells`, so that rows are edited alike."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from playground.core.arrays import Floats, Ints, Mask, frozen
from playground.core.data.word_counts import WordCounts
from playground.core.limits import MAX_LEVELS, BadInput, check_sparse_size
from playground.core.matrix import Sparse
from playground.core.words import counted, exact

NO_CODE = -1  # The cell of a category or a text that is missing.


class Role(StrEnum):
    """What a column is for. Any but the first makes it no feature, unless it is chosen."""

    FEATURE = "feature"
    ID = "id"
    SPLIT = "split"  # It says which rows to test on.
    IGNORED = "ignored"  # The file's header says so.


@dataclass(frozen=True, eq=False)
class NumberColumn:
    blank: ClassVar[float] = np.nan

    name: str
    cells: Floats
    _: KW_ONLY
    role: Role = Role.FEATURE

    def __post_init__(self) -> None:
        object.__setattr__(self, "cells", frozen(self.cells, np.float64))

    @property
    def known(self) -> Mask:
        known: Mask = ~np.isnan(self.cells)
        return known

    def text(self, row: int) -> str:
        return exact(float(self.cells[row]))

    def rows_with(self, value: str | float) -> Mask:
        found: Mask = self.cells == (np.nan if isinstance(value, str) else value)
        return found


@dataclass(frozen=True, eq=False)
class CategoryColumn:
    blank: ClassVar[float] = NO_CODE

    name: str
    cells: Ints  # Indices into `levels`, or NO_CODE.
    levels: tuple[str, ...]  # The values that it can have, in order. Some may have no row.
    _: KW_ONLY
    role: Role = Role.FEATURE

    def __post_init__(self) -> None:
        if len(self.levels) > MAX_LEVELS:
            raise BadInput(f"{self.name} has too many values: the limit is {MAX_LEVELS}.")
        object.__setattr__(self, "cells", frozen(self.cells, np.int8))

    @property
    def known(self) -> Mask:
        known: Mask = self.cells != NO_CODE
        return known

    def text(self, row: int) -> str:
        return "" if self.cells[row] == NO_CODE else self.levels[int(self.cells[row])]

    def rows_with(self, value: str | float) -> Mask:
        return np.isin(self.cells, [k for k, level in enumerate(self.levels) if level == value])


@dataclass(frozen=True, eq=False)
class TextColumn:
    """Names or sentences. Its cells point at them, so that an edit of rows copies no text."""

    blank: ClassVar[float] = NO_CODE

    name: str
    cells: Ints  # Indices into `texts`, or NO_CODE.
    texts: NDArray[Any]  # Of StringDType. It may hold the text of rows that are gone.
    _: KW_ONLY
    role: Role = Role.FEATURE
    fault: str = ""  # Where it is nearly all numbers: the sentence on why they cannot be used.
    # The texts that were last counted, with their counts. An edit of rows hands it on.
    _counted: list[tuple[NDArray[Any], WordCounts]] = field(default_factory=list, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "cells", frozen(self.cells, np.int32))

    @classmethod
    def of(cls, name: str, texts: Any, role: Role = Role.FEATURE, fault: str = "") -> TextColumn:
        """From a text for each row, which is empty where it is missing."""
        array = np.asarray(texts, dtype=np.dtypes.StringDType)  # An instance would force a copy.
        cells = np.where(array == "", NO_CODE, np.arange(len(array), dtype=np.int32))
        return cls(name, cells, array, role=role, fault=fault)

    @property
    def word_counts(self) -> WordCounts:
        """A row for each of `texts`."""
        known = next((counts for texts, counts in self._counted if texts is self.texts), None)
        self._counted[:] = [(self.texts, counts := known or WordCounts.of(self.texts.tolist()))]
        return counts

    @property
    def known(self) -> Mask:
        known: Mask = self.cells != NO_CODE
        return known

    def text(self, row: int) -> str:
        return "" if self.cells[row] == NO_CODE else str(self.texts[self.cells[row]])

    def rows_with(self, value: str | float) -> Mask:
        found: Mask = np.append(self.texts == str(value), False)[self.cells]
        return found


@dataclass(frozen=True, eq=False)
class SparseColumn:
    """A long vector in each row, nearly all zeros. Its cells point at them, as those of text do."""

    blank: ClassVar[float] = NO_CODE

    name: str
    cells: Ints  # Rows of `vectors`, or NO_CODE.
    vectors: Sparse  # It may hold those of rows that are gone.
    _: KW_ONLY
    role: Role = Role.FEATURE
    first_index: int = 1  # What its file calls the first entry, so that another file lines up.

    def __post_init__(self) -> None:
        check_sparse_size(self.vectors.shape[1], self.vectors.nnz)
        object.__setattr__(self, "cells", frozen(self.cells, np.int32))

    @property
    def known(self) -> Mask:
        known: Mask = self.cells != NO_CODE
        return known

    def text(self, row: int) -> str:
        if (at := int(self.cells[row])) == NO_CODE:
            return ""
        return counted(int(self.vectors.indptr[at + 1] - self.vectors.indptr[at]), "value")

    def rows_with(self, value: str | float) -> Mask:
        return np.zeros(len(self.cells), dtype=bool)


Column = NumberColumn | CategoryColumn | TextColumn | SparseColumn
