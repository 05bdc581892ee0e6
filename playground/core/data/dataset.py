"""A table of points with its target, and the edits that make a new one from it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from playground.core.arrays import Floats, Ints, Mask, frozen, take_rows
from playground.core.data.target import ClassTarget, Target
from playground.core.limits import MAX_MAGNITUDE, BadInput, check_size

MY_POINTS = "My points"
FROM_PYTHON = "Your data"
PASTED = "Pasted table"


@dataclass(frozen=True, eq=False)
class Dataset:
    """Immutable, and equal only to itself. An edit shares the arrays that it leaves alone."""

    name: str
    columns: tuple[str, ...]
    values: Floats  # (rows, columns); NaN where a value is missing
    target: Target
    edited: bool = False  # Changed by hand, so no file or generator can bring it back.

    def __post_init__(self) -> None:
        check_size(len(self.target), len(self.columns))
        object.__setattr__(self, "values", frozen(self.values, np.float64))

    @classmethod
    def of(
        cls,
        name: str,
        columns: Sequence[str],
        class_names: Sequence[str],
        values: ArrayLike,
        labels: ArrayLike,
    ) -> Dataset:
        """A new data set; `labels` are indices into `class_names`."""
        target = ClassTarget.of(class_names, labels)
        table = np.array(values, dtype=np.float64, order="F").reshape(len(target), len(columns))
        check_magnitude(table)
        return cls(name, tuple(columns), table, target)

    @classmethod
    def blank(cls) -> Dataset:
        return cls.of(MY_POINTS, ("x₁", "x₂"), ("A", "B"), [], [])

    def __len__(self) -> int:
        return len(self.target)

    @property
    def arrays(self) -> tuple[Floats | Ints, ...]:
        return self.values, *self.target.arrays

    def complete(self, columns: Sequence[int]) -> Mask:
        """The rows that have a target, and a value in each of these columns."""
        complete = self.target.known
        for column in columns:
            complete &= ~np.isnan(self.values[:, column])
        return complete

    def add(self, points: ArrayLike, columns: Sequence[int], label: int) -> Dataset:
        """Append points that give values for `columns`; their other values are missing."""
        given = np.asarray(points, dtype=np.float64).reshape(-1, len(columns))
        check_magnitude(given)
        values = np.full((len(self) + len(given), len(self.columns)), np.nan, order="F")
        values[: len(self)] = self.values
        values[len(self) :, list(columns)] = given
        target = self.target.appended(label, len(given))
        return replace(self, values=values, target=target, edited=True)

    def move(self, row: int, columns: Sequence[int], position: ArrayLike) -> Dataset:
        values = self.values.copy(order="F")
        values[row, list(columns)] = position
        check_magnitude(values[row])
        return replace(self, values=values, edited=True)

    def relabel(self, row: int, label: int) -> Dataset:
        return replace(self, target=self.target.relabeled(row, label), edited=True)

    def remove(self, rows: ArrayLike) -> Dataset:
        keep = np.ones(len(self), dtype=bool)
        keep[np.asarray(rows, dtype=np.intp)] = False
        return replace(self.take(np.flatnonzero(keep), range(len(self.columns))), edited=True)

    def cleared(self) -> Dataset:
        return self.remove(np.arange(len(self)))

    def take(self, rows: Ints, columns: Sequence[int]) -> Dataset:
        return replace(
            self,
            columns=tuple(self.columns[j] for j in columns),
            values=take_rows(self.values, rows, columns),
            target=self.target.take(rows),
        )

    def subset(self, columns: Sequence[int], labels: Sequence[int]) -> Dataset:
        """Only these columns and classes, each in ascending order.

        A row without a label may belong to any class, so it stays only if they all do.
        """
        target = self.target.with_only(labels)
        if target is self.target and len(columns) == len(self.columns):
            return self
        rows = np.flatnonzero(target.known | (target is self.target))
        return replace(self, target=target).take(rows, columns)

    def add_class(self) -> Dataset:
        return replace(self, target=self.target.with_new_class())

    def remove_class(self, label: int) -> Dataset:
        rest = self.remove(np.flatnonzero(self.target.labels == label))
        others = [k for k in range(len(self.target.classes)) if k != label]
        return replace(rest, target=rest.target.with_only(others))

    def rename_class(self, label: int, name: str) -> Dataset:
        return replace(self, target=self.target.with_name(label, name))

    def hide_class(self, label: int, hidden: bool = True) -> Dataset:
        return replace(self, target=self.target.with_hidden(label, hidden))


def check_magnitude(values: Floats) -> None:
    if np.any(np.abs(values) > MAX_MAGNITUDE):
        raise BadInput(f"A value is too large: the limit is ±{MAX_MAGNITUDE:g}.")
