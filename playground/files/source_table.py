"""The file that a data set was imported from, and how to read the same points from it again."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from playground.core.data.columns import NO_CODE, CategoryColumn, Column, NumberColumn, SparseColumn
from playground.core.data.conversions import as_category, as_numbers
from playground.core.data.dataset import Dataset
from playground.core.data.table import Table
from playground.core.limits import BadInput
from playground.core.task import Task
from playground.files.disk import Stamp, stamp_of
from playground.files.json_format.typed_json import as_object, decode, encode

if TYPE_CHECKING:
    from playground.files.tables import Choices, Reading


@dataclass(frozen=True)
class SourceTable:
    path: Path
    stamp: Stamp | None  # As the file was when it was read.
    choices: "Choices"

    def is_unchanged(self) -> bool:
        return self.path.is_file() and stamp_of(self.path) == self.stamp

    def fill(self, empty: Dataset, unnamed_label: bool = False) -> Task[Dataset]:
        """`empty` with the rows that the file has for its columns, which are found by name.

        An `unnamed_label` stands for the column that was the label when the file was read.
        """
        from playground.files.tables import read_table

        if not self.path.is_file():
            raise BadInput(f"The file {self.path} does not exist.")
        whole = (yield from read_table(self.path, self.choices)).require()
        found, columns = dict(zip(whole.table.names, whole.table.columns, strict=True)), []
        for j, wanted in enumerate(empty.table.columns):
            is_label = j == empty.label
            read = found.get(whole.target.name if is_label and unnamed_label else wanted.name)
            if not (column := read and _as_it_was(read, wanted, is_label)):
                raise BadInput(f"The file {self.path} has other columns or classes now.")
            columns.append(replace(column, role=wanted.role))
            yield 1.0
        filled = Dataset.labeled(empty.name, Table(tuple(columns)), empty.label, empty.target.kind)
        return replace(filled, styles=empty.styles, hidden=empty.hidden)


def _as_it_was(read: Column, wanted: Column, is_label: bool) -> Column | None:
    """Being the label may have changed a column's kind, and the order of its levels."""
    if isinstance(wanted, NumberColumn):
        return as_numbers(read) or _declared_numbers(read)
    if isinstance(wanted, SparseColumn) != isinstance(read, SparseColumn):
        return None
    if not isinstance(wanted, CategoryColumn):
        return read
    category = as_category(read)
    if not set(category.levels) <= set(wanted.levels) and (numbers := as_numbers(read)):
        category = as_category(numbers)  # The class +1 is 1 once it has been a number.
    levels = (*wanted.levels, *(each for each in category.levels if each not in wanted.levels))
    if is_label and levels != wanted.levels:
        return None
    # NO_CODE is −1, which picks the last entry.
    codes = np.array([*map(levels.index, category.levels), NO_CODE], dtype=np.int8)
    return CategoryColumn(read.name, codes[category.cells], levels)


def _declared_numbers(read: Column) -> NumberColumn | None:
    """Version 1 had numbers where a header declares a category such as {01, 02}."""
    from playground.files.tables.cells import read_cell

    if not isinstance(read, CategoryColumn):
        return None
    numbers = np.array([read_cell(level).value for level in read.levels])
    cells = np.append(numbers, np.nan)[read.cells]
    return None if np.isnan(numbers).any() else NumberColumn(read.name, cells)


def settled_choices(choices: "Choices", table: "Reading") -> "Choices":
    """`choices` with what the reader worked out, which a later version may guess otherwise."""
    # Not the header: "no header" would turn a first row that was skipped into data.
    names = ("sheet", "encoding", "separator", "decimal", "task", "first_index")
    used = {name: getattr(table.used, name) for name in names}
    return replace(choices, **used, label=table.label, features=table.features)


def table_to_json(table: SourceTable) -> dict[str, Any]:
    choices = encode(table.choices, type(table.choices))
    return {
        "path": str(table.path),
        "stamp": encode(table.stamp, Stamp | None),
        "choices": {name: value for name, value in choices.items() if value is not None},
    }


def table_from_json(document: Any) -> SourceTable:
    from playground.files.tables import Choices

    document = as_object(document, "tables")
    return SourceTable(
        Path(decode(document.get("path"), str, "tables.path")),
        decode(document.get("stamp"), Stamp | None, "tables.stamp"),
        decode(document.get("choices", {}), Choices, "tables.choices"),
    )
