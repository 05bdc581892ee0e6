"""The data sets that come with the program."""

from __future__ import annotations

import csv
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from playground.core.data.columns import TextColumn
from playground.core.data.dataset import Dataset
from playground.core.data.table import Table
from playground.core.data.target import TargetKind
from playground.core.models.model import Model
from playground.files import samples
from playground.files.resources import resource


@dataclass(frozen=True)
class BuiltIn:
    id: str
    title: str
    credit: str = ""
    features: tuple[int, ...] = (0, 1)  # The columns that it opens on.
    standardize: bool = False
    label: str = "class"  # The name of its last column, which it predicts.
    kind: TargetKind = TargetKind.CLASSES
    sample: Callable[[np.random.Generator], Dataset] | None = None  # None: a shipped file.
    softmax: bool = False  # It opens with softmax, where the algorithm has that.
    is_text: bool = False  # Its file has a sentence, a tab and a class on each line.

    def suited(self, model: Model) -> Model:
        """The model, with the settings that belong to this data."""
        scheme = "softmax" if self.softmax and model.spec.has_softmax else model.multiclass
        return replace(model, standardize=self.standardize, multiclass=scheme)

    def load(self, seed: int = 0) -> Dataset:
        if self.sample:
            return replace(self.sample(np.random.default_rng(seed)), name=self.title)
        if self.is_text:
            return self._load_sentences()
        text = resource("datasets", f"{self.id}.csv").read_text(encoding="utf-8")
        header, *rows = csv.reader(text.splitlines())
        if self.kind is TargetKind.NUMBER:
            table = Table.of_numbers(header, np.array(rows, dtype=np.float64))
            return Dataset.labeled(self.title, table, len(header) - 1, self.kind)
        names = sorted({row[-1] for row in rows})
        values = [[float(cell or "nan") for cell in row[:-1]] for row in rows]
        labels = [names.index(row[-1]) for row in rows]
        return Dataset.of(self.title, header[:-1], names, values, labels, self.label)

    def _load_sentences(self) -> Dataset:
        text = resource("datasets", f"{self.id}.tsv").read_text(encoding="utf-8")
        lines = csv.reader(text.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE)
        columns = (TextColumn.of(name, cells) for name, *cells in zip(*lines, strict=True))
        return Dataset.labeled(self.title, Table(tuple(columns)), 1)


BUILT_IN = {
    entry.id: entry
    for entry in (
        BuiltIn("two-clouds", "Two clouds", sample=samples.two_clouds),
        BuiltIn("overlapping-clouds", "Overlapping clouds", sample=samples.overlapping_clouds),
        BuiltIn("three-classes", "Three classes", sample=samples.three_classes),
        BuiltIn("five-classes", "Five classes", sample=samples.five_classes),
        BuiltIn("xor", "XOR", sample=samples.xor),
        BuiltIn("rings", "Rings", sample=samples.rings),
        BuiltIn("moons", "Moons", sample=samples.moons),
        BuiltIn("loans", "Loans", features=(0,), label="outcome", sample=samples.loans),
        BuiltIn(
            "houses",
            "Houses",
            features=(0,),
            label="price (thousands)",
            kind=TargetKind.NUMBER,
            sample=samples.houses,
        ),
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
        BuiltIn(
            "diabetes",
            "Diabetes",
            "Published by B. Efron, T. Hastie, I. Johnstone and R. Tibshirani (2004). "
            "Copied from scikit-learn, which is under the BSD 3-Clause license.",
            features=(2,),
            label="progression",
            kind=TargetKind.NUMBER,
        ),
        BuiltIn(
            "reviews",
            "Reviews",
            "The Amazon part of Sentiment Labelled Sentences, by D. Kotzias, M. Denil, "
            "N. de Freitas and P. Smyth (2015), through the UCI Machine Learning Repository. "
            "CC BY 4.0. This copy adds a header, names the two classes, and omits nine "
            "sentences that do not suit a classroom.",
            features=(0,),
            label="opinion",
            is_text=True,
        ),
        BuiltIn(
            "digits",
            "Digits",
            "Optical Recognition of Handwritten Digits, by E. Alpaydin and C. Kaynak (1998), "
            "through the UCI Machine Learning Repository and scikit-learn. CC BY 4.0.",
            features=tuple(range(64)),
            label="digit",
            softmax=True,
        ),
    )
}
