"""One value that the user types for a column."""

import math

from playground.core.data.columns import CategoryColumn, Column, NumberColumn
from playground.core.limits import MAX_CLASSES, MAX_MAGNITUDE, BadInput
from playground.files.names import quoted, quoted_list
from playground.files.tables.cells import Spelling, read_cell
from playground.files.tables.classes import find_level
from playground.files.tables.missing import is_missing_label


def parse_cell(column: Column, text: str) -> float:
    """As `Table.values` has it: the number, or the place of the level. A missing value is NaN."""
    name, shown = quoted(column.name), quoted(text)
    if isinstance(column, CategoryColumn):
        level = find_level(text, column.levels)
        if level is None and not is_missing_label(text.strip()):
            levels = quoted_list(column.levels, MAX_CLASSES)
            raise BadInput(f"The column {name} has no value {shown}: choose from {levels}.")
        return math.nan if level is None else level
    if not isinstance(column, NumberColumn):
        raise BadInput(f"The column {name} holds text, which cannot be typed here.")
    value, spelling, unit = read_cell(text)
    if spelling is Spelling.TEXT or any(map(str.isalpha, unit)):  # 40k is not 40.
        raise BadInput(f"The column {name} needs a number, and {shown} is not one.")
    if spelling is Spelling.HUGE:
        raise BadInput(f"{shown} is too large: the limit is ±{MAX_MAGNITUDE:g}.")
    if spelling is Spelling.EITHER_COMMA:
        raise BadInput(f"{shown} is ambiguous: type {value * 1000:.0f} or {value:g}.")
    return value
