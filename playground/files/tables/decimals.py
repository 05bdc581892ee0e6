"""Deciding whether 1.020 and 1,020 are near one or near a thousand.

They follow the mark that other numbers of the column show, or else those of the file. Failing that,
1.020 is near one, except between semicolons or beside whole hundreds, and "1,020" is a thousand
only beside whole hundreds in a comma-separated file. In the other cases the user must say.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Mask
from playground.core.limits import MAX_MAGNITUDE
from playground.files.names import quoted
from playground.files.tables.cells import Spelling
from playground.files.tables.column_cells import ColumnCells, Example
from playground.files.tables.reading import TableError

_SURE = {"point": Spelling.POINT, "comma": Spelling.COMMA}
_IN_DOUBT = {"point": Spelling.EITHER_POINT, "comma": Spelling.EITHER_COMMA}
_OTHER = {"point": "comma", "comma": "point"}


@dataclass(frozen=True)
class Style:
    """What the file as a whole says about its decimal mark."""

    mark: str | None
    chosen: bool
    separator: str | None


def file_style(columns: Sequence[ColumnCells], chosen: str | None, separator: str | None) -> Style:
    marks = {mark for cells in columns if cells.is_numeric and (mark := _shown_mark(cells))}
    return Style(chosen or (marks.pop() if len(marks) == 1 else None), bool(chosen), separator)


def column_values(cells: ColumnCells, name: str, style: Style) -> tuple[Floats, str | None]:
    """A numeric column's values, and a note if they rest on a judgment. A typo is a TableError."""
    if non_number := cells.first_non_number:
        unit = f" in {cells.unit}" if cells.unit else ""
        more = f" ({cells.non_numbers:,} such cells)" if cells.non_numbers > 1 else ""
        raise TableError(f"{_place(non_number, name)}, which is not a number{unit}{more}.")
    if huge := cells.examples.get(Spelling.HUGE):
        limit = f"{MAX_MAGNITUDE:g}"
        raise TableError(f"{_place(huge, name)}, which is infinite or past the limit of {limit}.")

    own = style.mark if style.chosen else _shown_mark(cells)
    mark = own or style.mark or _likely_mark(cells, name, style.separator)
    other = _OTHER[mark]
    if odd := cells.examples.get(_SURE[other]):
        choice = "decimal" if style.chosen else None
        raise TableError(f"{_place(odd, name)}, but its decimal mark is a {mark}.", choice)
    grouped = cells.examples.get(_IN_DOUBT[other])
    if grouped is None:
        return cells.numbers, None
    thousands = _spelled(cells, _IN_DOUBT[other])
    values = np.where(thousands, np.rint(cells.numbers * 1000), cells.numbers)
    if not style.chosen and _stands_out(values, thousands):
        raise _ambiguous(grouped, name)
    meant = values[thousands.argmax()]
    return values, f"In {quoted(name)}, {quoted(grouped.text)} is read as {meant:.0f}."


def _shown_mark(cells: ColumnCells) -> str | None:
    mark = max(_SURE, key=lambda mark: cells.counts[_SURE[mark]])
    return mark if _SURE[mark] in cells.examples else None


def _likely_mark(cells: ColumnCells, name: str, separator: str | None) -> str:
    """The mark of a column in which no number shows it, in a file where none does."""
    point, comma = (cells.examples.get(spelling) for spelling in _IN_DOUBT.values())
    if comma:
        if point or separator != "," or not _reads_as_thousands(cells, Spelling.EITHER_COMMA):
            raise _ambiguous(comma, name)
    elif point and (separator == ";" or _reads_as_thousands(cells, Spelling.EITHER_POINT, True)):
        raise _ambiguous(point, name)
    return "point"


def _reads_as_thousands(cells: ColumnCells, spelling: Spelling, beyond_doubt: bool = False) -> bool:
    """Whether whole numbers in the hundreds stand beside them, as 980 does beside 1,020."""
    plain = np.abs(cells.numbers[_spelled(cells, Spelling.PLAIN)])
    if not (len(plain) and 100 <= plain.max() < 1000):
        return False
    doubtful = np.abs(cells.numbers[_spelled(cells, spelling)])
    return not beyond_doubt or bool(doubtful.min() * 10 < np.median(plain))


def _stands_out(values: Floats, thousands: Mask) -> bool:
    """A lone 4,250 among 3.5 and 4.75 is more likely a slip of the finger than a thousand."""
    others = np.abs(values[~thousands & ~np.isnan(values)])
    few = 4 * np.count_nonzero(thousands) <= len(others)
    return bool(few and np.abs(values[thousands]).min() > 50 * others.max())


def _spelled(cells: ColumnCells, spelling: Spelling) -> Mask:
    found: Mask = np.frombuffer(cells.spellings, dtype=np.int8) == spelling.value
    return found


def _ambiguous(example: Example, name: str) -> TableError:
    return TableError(
        f"{_place(example, name)}, which is ambiguous: choose the decimal mark, "
        "to tell decimals from thousands.",
        "decimal",
    )


def _place(example: Example, name: str) -> str:
    return f"In row {example.row:,}, the column {quoted(name)} has {quoted(example.text)}"
