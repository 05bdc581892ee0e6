"""Reading people's tables."""

from playground.files.tables.reader import read_table
from playground.files.tables.table import DECIMALS, SEPARATORS, Choices, Column, Table, TableError

__all__ = ["DECIMALS", "SEPARATORS", "Choices", "Column", "Table", "TableError", "read_table"]
