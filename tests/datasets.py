"""A data set as the tests look at it, and small tables with every kind of column."""

import numpy as np

from playground.core.data.columns import CategoryColumn, NumberColumn, TextColumn
from playground.core.data.dataset import Dataset
from playground.core.data.table import Table


def values_of(dataset):
    """Every column but the label, as one matrix."""
    return dataset.table.values(_others(dataset))


def names_of(dataset):
    """Those of every column but the label."""
    return tuple(dataset.table.names[j] for j in _others(dataset))


def _others(dataset):
    return [j for j in range(len(dataset.table.columns)) if j != dataset.label]


def dataset_of(label, kind=None, text=(), name="test", **columns):
    """From lists, with None for a missing value. Strings are a category, unless named in `text`."""
    made = []
    for key, cells in columns.items():
        if key in text:
            made.append(TextColumn.of(key, [cell or "" for cell in cells]))
        elif any(isinstance(cell, str) for cell in cells):
            levels = sorted(set(cells) - {None})
            codes = [-1 if cell is None else levels.index(cell) for cell in cells]
            made.append(CategoryColumn(key, np.array(codes), tuple(levels)))
        else:
            made.append(NumberColumn(key, np.array(cells, dtype=float)))
    return Dataset.labeled(name, Table(tuple(made)), list(columns).index(label), kind)


def usual_of(dataset):
    """The names of the features that are used by default, and their values as one matrix."""
    table, columns = dataset.table, dataset.usual_features
    return tuple(table.names[j] for j in columns), table.values(columns)
