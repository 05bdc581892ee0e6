"""The data sets that come with the program."""

from __future__ import annotations

import csv
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.dataset import NO_LABEL, Dataset
from playground.files import samples
from playground.files.resources import resource
from playground.files.samples import generate

__all__ = ["BUILT_IN", "BuiltIn", "generate", "starting_features"]


@dataclass(frozen=True)
class BuiltIn:
    id: str
    title: str
    credit: str = ""
    features: tuple[int, ...] = (0, 1)  # The pair of columns that it opens on.
    standardize: bool = False
    label: str = "class"  # What its source calls the classes.
    pattern: Callable[[np.random.Generator], list[Floats]] | None = None  # None: a shipped file.

    def load(self, seed: int = 0) -> Dataset:
        if self.pattern:
            return samples.from_groups(self.title, self.pattern(np.random.default_rng(seed)))
        text = resource("datasets", f"{self.id}.csv").read_text(encoding="utf-8")
        header, *rows = csv.reader(text.splitlines())
        names = sorted({row[-1] for row in rows})
        values = [[float(cell or "nan") for cell in row[:-1]] for row in rows]
        labels = [names.index(row[-1]) for row in rows]
        return Dataset.of(self.title, header[:-1], names, values, labels)


BUILT_IN = {
    entry.id: entry
    for entry in (
        BuiltIn("two-clouds", "Two clouds", pattern=samples.two_clouds),
        BuiltIn("overlapping-clouds", "Overlapping clouds", pattern=samples.overlapping_clouds),
        BuiltIn("three-classes", "Three classes", pattern=samples.three_classes),
        BuiltIn("five-classes", "Five classes", pattern=samples.five_classes),
        BuiltIn("xor", "XOR", pattern=samples.xor),
        BuiltIn("rings", "Rings", pattern=samples.rings),
        BuiltIn("moons", "Moons", pattern=samples.moons),
        BuiltIn(
            "iris",
            "Iris",
            "Measured by Edgar Anderson and published by R. A. Fisher (1936). CC BY 4.0.",
            features=(2, 3),
            label="species",
        ),
        BuiltIn(
            "penguins",
            "Palmer penguins",
            "Kristen Gorman and Palmer Station LTER; packaged by Horst, Hill and Gorman. CC0.",
            standardize=True,
            label="species",
        ),
        BuiltIn(
            "wine",
            "Wine",
            "M. Forina and others, through the UCI Machine Learning Repository. CC BY 4.0.",
            features=(0, 6),
            label="cultivar",
        ),
        BuiltIn(
            "breast-cancer",
            "Breast cancer",
            "W. H. Wolberg, W. N. Street and O. L. Mangasarian, Wisconsin. CC BY 4.0.",
            features=(20, 21),
            label="diagnosis",
        ),
    )
}


def starting_features(dataset: Dataset) -> tuple[int, ...]:
    """The two columns that tell the classes apart best on their own, in the table's order."""
    columns = range(len(dataset.columns))
    if len(columns) <= 2:
        return tuple(columns)
    ratios = [_f_ratio(dataset.values[:, j], dataset.labels) for j in columns]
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
