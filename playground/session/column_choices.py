"""What a column can be chosen for. Each answer is quick, however long the table is."""

from collections.abc import Iterator

import numpy as np

from playground.core.data.columns import CategoryColumn, Column, NumberColumn, Role, TextColumn
from playground.core.data.conversions import are_classes, as_numbers
from playground.core.data.dataset import Dataset
from playground.core.data.lifts import LIFTS
from playground.core.data.table import Table
from playground.core.data.target import TargetKind
from playground.core.experiment import Experiment
from playground.core.limits import MAX_CLASSES

_SAMPLE = 2_000
_MOST_VALUES = 100  # Of a column that marks the test rows, such as the years of a century.


def has_test_file(dataset: Dataset) -> bool:
    if dataset.table.columns[-1].role is not Role.SPLIT:
        return False
    from playground.files.tables import split_by_file  # The reader is slow to import.

    return split_by_file(dataset) is not None


def _own_columns(dataset: Dataset) -> Iterator[tuple[int, Column]]:
    """Without the one that marks the rows of a test file."""
    return enumerate(dataset.table.columns[: -1 if has_test_file(dataset) else None])


def labels_of(dataset: Dataset, kind: TargetKind) -> list[int]:
    """The columns that can be predicted as this kind."""
    suits = _suits_a_number if kind is TargetKind.NUMBER else _suits_classes
    present = dataset.label if kind is dataset.target.kind else None
    columns = _own_columns(dataset)
    return [j for j, column in columns if j == present or suits(_sampled(column))]


def marks_of(dataset: Dataset) -> list[int]:
    """The columns whose values recur, so that one of them can mark the rows to test on."""
    columns = _own_columns(dataset)
    return [j for j, column in columns if j != dataset.label and _recurs(_sampled(column))]


def values_of(column: Column) -> dict[str | float, int]:
    """A mark's values in order, each with its number of rows. Of too many, the most frequent."""
    cells, counts = np.unique(column.cells[column.known], return_counts=True)
    kept = np.sort(np.argsort(-counts, kind="stable")[:_MOST_VALUES])
    pairs = zip(cells[kept].tolist(), counts[kept].tolist(), strict=True)
    if isinstance(column, CategoryColumn):
        return {column.levels[code]: count for code, count in pairs}
    return dict(pairs)


def lifts_for(experiment: Experiment) -> dict[str, str]:
    """With their titles. All but the polynomials need two features."""
    is_pair = len(experiment.features.columns) == 2 == experiment.outline.base_dimension
    return {k: v for k, v in LIFTS.items() if is_pair or k.startswith(("none", "poly"))}


def _sampled(column: Column) -> Column:
    if len(column.cells) <= _SAMPLE:
        return column
    rows = np.random.default_rng(0).integers(len(column.cells), size=_SAMPLE)
    return Table((column,)).take(rows)[0]


def _suits_a_number(column: Column) -> bool:
    return as_numbers(column) is not None


def _suits_classes(column: Column) -> bool:
    if isinstance(column, CategoryColumn):
        return True
    if isinstance(column, TextColumn):
        return 2 <= len(set(column.texts[column.cells[column.known]].tolist())) <= MAX_CLASSES
    if not isinstance(column, NumberColumn):
        return False
    cells = column.cells[column.known]
    distinct = np.unique(cells)
    are_counts = len(distinct) <= min(MAX_CLASSES, len(cells) - 1) and not np.any(distinct % 1)
    # Two points that were placed by hand have two values on each axis.
    return are_counts or (len(distinct) < len(cells) and are_classes(cells))


def _recurs(column: Column) -> bool:
    if not isinstance(column, NumberColumn | CategoryColumn):
        return False
    cells = column.cells[column.known].astype(float)
    distinct = np.unique(cells)
    if np.any(distinct % 1):
        return len(distinct) < len(cells) and are_classes(cells)
    return 0 < len(distinct) <= min(_MOST_VALUES, len(cells) - 1)
