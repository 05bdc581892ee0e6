"""What every format is turned into: rows of text cells, and what is known about the columns."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from playground.core.data.columns import SparseColumn


class Row(NamedTuple):
    number: int  # As an editor or a spreadsheet counts it.
    cells: list[str]


@dataclass
class Layout:
    names: list[str]  # One for each column; empty where the file gives none.
    has_header: bool = True
    label: int | None = None  # Where the format itself says which column that is…
    ignored: frozenset[int] = frozenset()  # …and which are no features.
    label_is_number: bool = False  # The format says so of its label.
    class_names: tuple[str, ...] = ()  # The names of the labels 0, 1, …
    declared: dict[int, list[str]] = field(default_factory=dict)  # Categories, with any values.
    missing: tuple[str, ...] = ()  # The format's own way to write an empty cell.
    notes: list[str] = field(default_factory=list)
    sentences: frozenset[int] = frozenset()  # The columns whose first rows have them.
    vectors: dict[int, SparseColumn] = field(default_factory=dict)  # In place of a column's cells.
    first_index: int | None = None  # What the format calls the first column, if it numbers them.


@dataclass
class Grid:
    layout: Layout
    rows: Iterator[Row]  # The data, without blank rows.
    progress: Callable[[], float]
    separator: str | None = None
    exact_width: bool = False  # An empty cell leaves no trace, so a short row cannot be placed.
    free_form: bool = True  # People may have added comments, totals and footnotes.
    lines: int = 0  # The filled lines of the file, so that too many can be refused early.
