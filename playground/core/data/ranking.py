"""Which features to look at first."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast

import numpy as np

from playground.core.arrays import Floats, Ints, Mask
from playground.core.data.columns import CategoryColumn, Column, SparseColumn, TextColumn
from playground.core.data.dataset import Dataset
from playground.core.data.pixels import pixel_columns
from playground.core.data.target import TargetKind

# A plot has room for two features beside classes, and for one beside a number.
ON_A_PLOT = {TargetKind.CLASSES: 2, TargetKind.NUMBER: 1}


def starting_features(dataset: Dataset, rows: Mask | None = None) -> tuple[int, ...]:
    """Those to plot at first, in the table's order."""
    among = slice(None) if rows is None else np.flatnonzero(rows)
    count = ON_A_PLOT[dataset.target.kind]
    if any(isinstance(dataset.table[j], TextColumn | SparseColumn) for j in dataset.usual_features):
        return dataset.usual_features
    if pixels := pixel_columns(dataset.table, dataset.usual_features):
        return pixels
    return tuple(sorted(strongest(dataset, dataset.usual_features, count, among)))


def strongest(
    dataset: Dataset, columns: Sequence[int], count: int, rows: Ints | slice
) -> Sequence[int]:
    """The `count` columns that say most about the label on their own, in these rows.

    One category at most comes before the numbers, since two would leave the points few places.
    """
    if len(columns) <= count:
        return columns
    table = dataset.table

    strength = {j: _strength(table[j], table[dataset.label], rows) for j in columns}
    ranked = sorted(columns, key=lambda j: -strength[j])
    categories = [j for j in ranked if isinstance(table[j], CategoryColumn)]
    later = categories[1:] if count > 1 else categories
    return sorted(ranked, key=lambda j: (strength[j] < 0, j in later))[:count]


def _strength(column: Column, label: Column, rows: Ints | slice) -> float:
    """An F ratio, as in the analysis of variance; −1 where it is undefined."""
    column, label = (replace(each, cells=cast(Any, each.cells[rows])) for each in (column, label))
    known = column.known & label.known
    x, y = column.cells[known], label.cells[known]
    if len(x) < 2 or x.min() == x.max() or y.min() == y.max():
        return -1.0
    if isinstance(column, CategoryColumn) and isinstance(label, CategoryColumn):
        return max(_f_ratio((y == k).astype(float), x) for k in np.unique(y))
    if isinstance(label, CategoryColumn):
        return _f_ratio(x, y)
    if isinstance(column, CategoryColumn):
        return _f_ratio(y, x)
    x, y = x - x.mean(), y - y.mean()
    explained = float(x @ y / np.sqrt(x @ x) / np.sqrt(y @ y)) ** 2
    return (len(x) - 2) * explained / (1 - explained) if explained < 1 else np.inf


def _f_ratio(values: Floats | Ints, groups: Floats | Ints) -> float:
    """The variance between the groups over the variance within them."""
    codes = groups.astype(np.int8, copy=False)
    counts = np.bincount(codes)
    count = np.count_nonzero(counts)
    if len(values) == count:
        return -1.0
    centered = values - values.mean()
    means = np.bincount(codes, centered) / np.maximum(counts, 1)
    between = float(counts @ means**2) / (count - 1)
    within = float(np.square(centered - means[codes]).sum()) / (len(values) - count)
    return float(between) / float(within) if within else np.inf
