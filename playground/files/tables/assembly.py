"""Building a large data set a column at a time."""

from collections.abc import Sequence

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.data.columns import CategoryColumn
from playground.core.data.dataset import Dataset, free_name
from playground.core.data.table import Table
from playground.core.task import Task


def assemble(
    name: str,
    columns: Sequence[str],
    class_names: Sequence[str],
    values: Sequence[Floats],
    labels: Ints,
) -> Task[Dataset]:
    """`Dataset.of` for columns whose values were checked, without its copies and its long wait."""
    table = np.empty((len(labels), len(columns)), order="F")
    for j, column in enumerate(values):
        table[:, j] = column
        yield 1.0
    label = CategoryColumn(free_name("class", columns), labels, tuple(class_names))
    whole = Table.of_numbers(columns, table).with_column(len(columns), label)
    return Dataset.labeled(name, whole, len(columns))
