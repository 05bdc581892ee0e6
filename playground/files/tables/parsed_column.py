"""A column, with what has been worked out about it."""

from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats
from playground.core.limits import MAX_CLASSES
from playground.files.tables.cells import Spelling
from playground.files.tables.classes import Classes
from playground.files.tables.column_cells import ColumnCells
from playground.files.tables.table import Column, TableError


@dataclass
class ParsedColumn:
    written: str  # The name as the file has it.
    cells: ColumnCells
    classes: Classes | None
    name: str = ""
    kind: str = "text"
    values: Floats | None = None
    error: TableError | None = None
    note: str | None = None

    @property
    def can_label(self) -> bool:
        return self.classes is not None and 1 <= len(self.classes.names) <= MAX_CLASSES

    def summary(self, rows: int) -> Column:
        missing = self.cells.counts[Spelling.MISSING]
        if self.values is not None:
            missing = int(np.count_nonzero(np.isnan(self.values)))
        elif self.kind == "text" and self.classes:
            missing = rows - sum(self.classes.counts)
        error = str(self.error) if self.error else None
        return Column(self.name, self.kind, missing, error, self.can_label)
