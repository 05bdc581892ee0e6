"""Reading people's tables."""

from playground.files.tables.more_rows import (
    MoreRows,
    read_more_rows,
    split_by_file,
    without_test_file,
)
from playground.files.tables.reader import read_table
from playground.files.tables.reading import NO_CHOICES, Choices, Reading, TableError
from playground.files.tables.typed_cell import parse_cell

__all__ = [
    "NO_CHOICES",
    "Choices",
    "MoreRows",
    "Reading",
    "TableError",
    "parse_cell",
    "read_more_rows",
    "read_table",
    "split_by_file",
    "without_test_file",
]
