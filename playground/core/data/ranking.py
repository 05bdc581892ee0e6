"""Which features to look at first."""

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.data.dataset import Dataset
from playground.core.data.target import NO_LABEL


def starting_features(dataset: Dataset) -> tuple[int, ...]:
    """The two columns that tell the classes apart best on their own, in the table's order."""
    columns = range(len(dataset.columns))
    if len(columns) <= 2:
        return tuple(columns)
    ratios = [_f_ratio(dataset.values[:, j], dataset.target.labels) for j in columns]
    return tuple(sorted(sorted(columns, key=lambda j: -ratios[j])[:2]))


def _f_ratio(values: Floats, labels: Ints) -> float:
    """The variance between the classes over the variance within them; −1 where it is undefined."""
    known = ~np.isnan(values) & (labels != NO_LABEL)
    values, labels = values[known], labels[known]
    counts = np.bincount(labels)
    classes = np.count_nonzero(counts)
    if classes < 2 or len(values) == classes or values.min() == values.max():
        return -1.0
    values = values - values.mean()
    means = np.bincount(labels, values) / np.maximum(counts, 1)
    between = float(counts @ means**2) / (classes - 1)
    within = float(np.square(values - means[labels]).sum()) / (len(values) - classes)
    return float(between) / float(within) if within else np.inf
