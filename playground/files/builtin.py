"""The data sets that come with the program."""

from __future__ import annotations

import csv
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Floats
from playground.core.data.dataset import Dataset
from playground.files import samples
from playground.files.resources import resource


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
        return Dataset.of(self.title, header[:-1], names, values, labels, self.label)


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
