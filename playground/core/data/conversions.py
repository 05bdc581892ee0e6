"""Between numbers and categories: which numbers are classes, and a column as the other kind."""

from contextlib import suppress

import numpy as np

from playground.core.arrays import Floats
from playground.core.data.columns import (
    NO_CODE,
    CategoryColumn,
    Column,
    NumberColumn,
    SparseColumn,
    TextColumn,
)
from playground.core.limits import MAX_CLASSES, MAX_MAGNITUDE, BadInput
from playground.core.words import exact

_FIRST_ROWS = 1_000
_FEW_CODES = 5


def are_classes(values: Floats) -> bool:
    """Two values, or at most 32 that recur. Twenty prices are no classes, nor are Iris's widths."""
    known = values[~np.isnan(values)]
    if len(np.unique(known[:_FIRST_ROWS])) > MAX_CLASSES:
        return False
    distinct = np.unique(known)
    count, rows = len(distinct), len(known)
    if not 1 <= count <= MAX_CLASSES:
        return False
    if np.any(distinct % 1):
        return count < rows and (count <= 2 or count**2 <= rows)
    # In a few typed rows, 0, 1, 2 are classes as soon as one of them comes again.
    are_codes = count <= _FEW_CODES and abs(distinct[0]) <= 1 and np.ptp(distinct) == count - 1
    return count <= 2 or 2 * count <= rows or (count < rows and bool(are_codes))


def as_category(column: Column) -> CategoryColumn:
    """Its distinct values in order, which must be few."""
    if isinstance(column, CategoryColumn):
        return column
    if isinstance(column, SparseColumn):
        raise BadInput(f"{column.name} holds many numbers in each row, and cannot be the label.")
    known = column.known
    values = (
        column.texts[column.cells[known]] if isinstance(column, TextColumn) else column.cells[known]
    )
    for part in (values[:_FIRST_ROWS], values):
        distinct, places = np.unique(part, return_inverse=True)
        if len(distinct) > MAX_CLASSES:
            raise BadInput(
                f"{column.name} has too many different values to be classes: "
                f"the limit is {MAX_CLASSES}."
            )
    codes = np.full(len(known), NO_CODE, dtype=np.int8)
    codes[known] = places
    levels = distinct.tolist() if isinstance(column, TextColumn) else map(exact, distinct.tolist())
    return CategoryColumn(column.name, codes, tuple(levels), role=column.role)


def as_numbers(column: Column) -> NumberColumn | None:
    """None unless its values are plainly numbers, as 0 and +1 are and 007 is not."""
    if not isinstance(column, CategoryColumn):
        return column if isinstance(column, NumberColumn) else None
    numbers = [_plain_number(level) for level in column.levels]
    if not numbers or None in numbers:
        return None
    # NO_CODE is −1, which picks the last entry.
    return NumberColumn(column.name, np.array([*numbers, np.nan])[column.cells], role=column.role)


def _plain_number(text: str) -> float | None:
    digits = text.replace("−", "-").removeprefix("+")
    with suppress(ValueError):
        value = float(digits)
        padded = digits[:1] == "0" and digits[1:2].isdigit()
        if abs(value) <= MAX_MAGNITUDE and digits.isascii() and not (padded or "_" in digits):
            return value
    return None
