"""A table of labeled points, and the edits that make a new one from it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from string import ascii_uppercase

import numpy as np
from numpy.typing import ArrayLike

from playground.core.arrays import Floats, Ints, Mask
from playground.core.limits import MAX_MAGNITUDE, BadInput, check_size

MY_POINTS = "My points"
PASTED = "Pasted table"
NO_LABEL = -1


@dataclass(frozen=True)
class PointClass:
    name: str
    style: int  # Picks the shape and the color, and stays when another class is removed.
    hidden: bool = False


@dataclass(frozen=True, eq=False)
class Dataset:
    """Immutable, and equal only to itself. An edit shares the arrays that it leaves alone."""

    name: str
    columns: tuple[str, ...]
    classes: tuple[PointClass, ...]
    values: Floats  # (rows, columns); NaN where a value is missing
    labels: Ints  # (rows,) indices into `classes`, or NO_LABEL
    serials: Ints  # (rows,) order of arrival within the class; it keeps the held-out rows stable
    edited: bool = False  # Changed by hand, so no file or generator can bring it back.

    def __post_init__(self) -> None:
        check_size(len(self.labels), len(self.columns), len(self.classes))
        for field, dtype in (("values", np.float64), ("labels", np.int8), ("serials", np.int32)):
            array = np.asfortranarray(getattr(self, field), dtype=dtype)
            array.flags.writeable = False
            object.__setattr__(self, field, array)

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
        check_size(classes=len(class_names))
        codes = np.array(labels, dtype=np.int8)
        table = np.array(values, dtype=np.float64, order="F").reshape(len(codes), len(columns))
        check_magnitude(table)
        classes = tuple(PointClass(text, style) for style, text in enumerate(class_names))
        return cls(name, tuple(columns), classes, table, codes, serials_for(codes))

    @classmethod
    def blank(cls) -> Dataset:
        return cls.of(MY_POINTS, ("x₁", "x₂"), ("A", "B"), [], [])

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def counts(self) -> tuple[int, ...]:
        """The number of rows in each class."""
        return tuple(int(np.count_nonzero(self.labels == k)) for k in range(len(self.classes)))

    def shown_class(self, first: int) -> int | None:
        """The first class from this one on, and then from the start, that is not hidden."""
        order = ((first + k) % len(self.classes) for k in range(len(self.classes)))
        return next((label for label in order if not self.classes[label].hidden), None)

    def complete(self, columns: Sequence[int]) -> Mask:
        """The rows that have a label, and a value in each of these columns."""
        complete: Mask = self.labels != NO_LABEL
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
        serials = self._next_serial(label) + np.arange(len(given), dtype=np.int32)
        return replace(
            self,
            values=values,
            labels=np.concatenate([self.labels, np.full(len(given), label, dtype=np.int8)]),
            serials=np.concatenate([self.serials, serials]),
            edited=True,
        )

    def move(self, row: int, columns: Sequence[int], position: ArrayLike) -> Dataset:
        values = self.values.copy(order="F")
        values[row, list(columns)] = position
        check_magnitude(values[row])
        return replace(self, values=values, edited=True)

    def relabel(self, row: int, label: int) -> Dataset:
        labels, serials = self.labels.copy(), self.serials.copy()
        labels[row], serials[row] = label, self._next_serial(label)
        return replace(self, labels=labels, serials=serials, edited=True)

    def remove(self, rows: ArrayLike) -> Dataset:
        keep = np.ones(len(self), dtype=bool)
        keep[np.asarray(rows, dtype=np.intp)] = False
        return replace(
            self,
            values=take_rows(self.values, np.flatnonzero(keep), range(len(self.columns))),
            labels=self.labels[keep],
            serials=self.serials[keep],
            edited=True,
        )

    def cleared(self) -> Dataset:
        return self.remove(np.arange(len(self)))

    def subset(self, columns: Sequence[int], labels: Sequence[int]) -> Dataset:
        """Only these columns and classes, each in ascending order.

        A row without a label may belong to any class, so it stays only if they all do.
        """
        every_class = len(labels) == len(self.classes)
        if every_class and len(columns) == len(self.columns):
            return self
        rows = np.flatnonzero(np.isin(self.labels, labels) | every_class)
        # NO_LABEL is −1, which picks the last entry.
        codes = np.full(len(self.classes) + 1, NO_LABEL, dtype=np.int8)
        codes[list(labels)] = np.arange(len(labels))
        return replace(
            self,
            columns=tuple(self.columns[j] for j in columns),
            classes=tuple(self.classes[k] for k in labels),
            values=take_rows(self.values, rows, columns),
            labels=codes[self.labels[rows]],
            serials=self.serials[rows],
        )

    def add_class(self) -> Dataset:
        """Append an empty class with the first free style and the first free letter."""
        styles = {c.style for c in self.classes}
        names = {c.name.casefold() for c in self.classes}
        style = next(s for s in count() if s not in styles)
        letters = map(class_letter, count(style))
        name = next(text for text in letters if text.casefold() not in names)
        return replace(self, classes=(*self.classes, PointClass(name, style)))

    def remove_class(self, label: int) -> Dataset:
        rest = self.remove(np.flatnonzero(self.labels == label))
        classes = self.classes[:label] + self.classes[label + 1 :]
        return replace(rest, classes=classes, labels=rest.labels - (rest.labels > label))

    def rename_class(self, label: int, name: str) -> Dataset:
        name = " ".join(name.split())
        others = {c.name for k, c in enumerate(self.classes) if k != label}
        if not name:
            raise BadInput("A class needs a name.")
        if name in others:
            raise BadInput(f"Another class is already named {name}.")
        return self._with_class(label, replace(self.classes[label], name=name))

    def hide_class(self, label: int, hidden: bool = True) -> Dataset:
        return self._with_class(label, replace(self.classes[label], hidden=hidden))

    def _with_class(self, label: int, new: PointClass) -> Dataset:
        return replace(self, classes=(*self.classes[:label], new, *self.classes[label + 1 :]))

    def _next_serial(self, label: int) -> int:
        return int(self.serials.max(where=self.labels == label, initial=-1)) + 1


def class_letter(index: int) -> str:
    """A to Z, then AA, BB and so on."""
    return ascii_uppercase[index % 26] * (index // 26 + 1)


def serials_for(labels: Ints | Floats) -> Ints:
    """Number the rows of each class from 0."""
    serials = np.zeros(len(labels), dtype=np.int32)
    for label in range(int(labels.max(initial=NO_LABEL)) + 1):
        members = np.flatnonzero(labels == label)
        serials[members] = np.arange(len(members))
    return serials


def take_rows(values: Floats, rows: Ints, columns: Sequence[int]) -> Floats:
    """`values[rows][:, columns]` with each column contiguous, which is what makes X @ w fast."""
    taken = np.empty((len(rows), len(columns)), order="F")
    for target, column in enumerate(columns):
        np.take(values[:, column], rows, out=taken[:, target], mode="clip")
    return taken


def check_magnitude(values: Floats) -> None:
    if np.any(np.abs(values) > MAX_MAGNITUDE):
        raise BadInput(f"A value is too large: the limit is ±{MAX_MAGNITUDE:g}.")
