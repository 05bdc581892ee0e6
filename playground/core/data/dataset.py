"""A table with its label, and the edits that make a new one from it."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playground.core.arrays import Ints, frozen
from playground.core.data.columns import CategoryColumn, Column, NumberColumn, Role, TextColumn
from playground.core.data.conversions import are_classes, as_category, as_numbers
from playground.core.data.sentences import SAMPLE, main_texts
from playground.core.data.table import Table, check_magnitude
from playground.core.data.target import (
    NO_LABEL,
    ClassTarget,
    NumberTarget,
    PointClass,
    Target,
    TargetKind,
    serials_for,
)
from playground.core.limits import BadInput, check_size

MY_POINTS = "My points"
FROM_PYTHON = "Your data"
PASTED = "Pasted table"


@dataclass(frozen=True, eq=False)
class Dataset:
    """Immutable, and equal only to itself. An edit shares the arrays that it leaves alone."""

    name: str
    table: Table
    label: int  # The column to predict: a category gives classes, and numbers give a number.
    serials: Ints  # See the targets.
    styles: tuple[int, ...] = ()  # One for each class.
    hidden: frozenset[int] = frozenset()  # The styles of the classes that are hidden.
    edited: bool = False  # Changed by hand, so no file or generator can bring it back.

    def __post_init__(self) -> None:
        check_size(len(self), len(self.usual_features), len(self.styles))
        object.__setattr__(self, "serials", frozen(self.serials, np.int32))

    @classmethod
    def labeled(
        cls, name: str, table: Table, label: int, kind: TargetKind | None = None
    ) -> Dataset:
        """Without a `kind`, a column of numbers gives classes if its values look like them."""
        column = _as_label(table[label], kind)
        if column is not table[label]:
            table = table.with_column(label, column)
        if isinstance(column, NumberColumn):
            return cls(name, table, label, np.arange(len(table), dtype=np.int32))
        return cls(name, table, label, serials_for(column.cells), tuple(range(len(column.levels))))

    @classmethod
    def of(
        cls,
        name: str,
        columns: Sequence[str],
        class_names: Sequence[str],
        values: ArrayLike,
        labels: ArrayLike,
        label_name: str = "class",
    ) -> Dataset:
        """Columns of numbers, and then the classes; `labels` are indices into `class_names`."""
        check_size(classes=len(class_names))
        codes = np.array(labels, dtype=np.int8)
        numbers = np.array(values, dtype=np.float64, order="F").reshape(len(codes), len(columns))
        check_magnitude(numbers)
        label = CategoryColumn(free_name(label_name, columns), codes, tuple(class_names))
        table = Table.of_numbers(columns, numbers).with_column(len(columns), label)
        return cls.labeled(name, table, len(columns))

    @classmethod
    def blank(cls) -> Dataset:
        return cls.of(MY_POINTS, ("x₁", "x₂"), ("A", "B"), [], [])

    def __len__(self) -> int:
        return len(self.table)

    @cached_property
    def target(self) -> Target:
        column = self.table[self.label]
        if isinstance(column, NumberColumn):
            return NumberTarget(column.name, column.cells, self.serials)
        assert isinstance(column, CategoryColumn)
        named = zip(column.levels, self.styles, strict=True)
        classes = tuple(PointClass(name, style, style in self.hidden) for name, style in named)
        return ClassTarget(column.name, column.cells, self.serials, classes)

    @cached_property
    def usual_features(self) -> tuple[int, ...]:
        """Every number and category but the label, row ids and the like; failing those, words."""
        usable = [
            (j, column)
            for j, column in enumerate(self.table.columns)
            if j != self.label and column.role is Role.FEATURE
        ]
        others = tuple(j for j, column in usable if not isinstance(column, TextColumn))
        if others:
            return others
        texts = {
            j: (column.name, [*filter(None, column.texts[:SAMPLE].tolist())])
            for j, column in usable
            if isinstance(column, TextColumn) and not column.fault
        }
        # One that is mostly empty would cost every row in which it is.
        filled = {j: t for j, t in texts.items() if 2 * self.table[j].known.sum() >= len(self)}
        return main_texts(filled) or tuple(filled or texts)

    @property
    def arrays(self) -> Iterator[NDArray[Any]]:
        yield self.serials
        yield from self.table.arrays

    def with_label(self, label: int, kind: TargetKind | None = None) -> Dataset:
        """Predict another column. Classes such as 0 and 1 are numbers again once they are not."""
        if label == self.label and kind in (None, self.target.kind):
            return self
        old = self.table[self.label]
        table = self.table.with_column(self.label, as_numbers(old) or old)
        return replace(Dataset.labeled(self.name, table, label, kind), edited=self.edited)

    # Rows

    def add(self, points: ArrayLike, columns: Sequence[int], label: int = NO_LABEL) -> Dataset:
        """Append points with values for `columns`, and perhaps a class. The rest is missing."""
        given = np.asarray(points, dtype=np.float64).reshape(-1, len(columns))
        values: dict[int, ArrayLike] = dict(zip(columns, given.T, strict=True))
        if label != NO_LABEL:
            values[self.label] = label
        return self.grown_to(self.table.appended(len(given), values))

    def grown_to(self, table: Table) -> Dataset:
        """`table` is this one with more rows, and perhaps with more columns or levels."""
        column = table[self.label]
        added = self.target.serials_after(column.cells[len(self) :])
        new = len(column.levels) - len(self.styles) if isinstance(column, CategoryColumn) else 0
        free = (style for style in count() if style not in self.styles)
        return replace(
            self,
            table=table,
            serials=np.concatenate([self.serials, added]),
            styles=(*self.styles, *(next(free) for _ in range(new))),
            edited=True,
        )

    def move(self, row: int, columns: Sequence[int], position: ArrayLike) -> Dataset:
        values = dict(zip(columns, np.ravel(position).tolist(), strict=True))
        return replace(self, table=self.table.with_values(row, values), edited=True)

    def relabel(self, row: int, label: int) -> Dataset:
        serials = self.serials.copy()
        serials[row] = self.target.serials_after(np.array([label]))[0]
        moved = self.move(row, [self.label], [np.nan if label == NO_LABEL else label])
        return replace(moved, serials=serials)

    def remove(self, rows: ArrayLike) -> Dataset:
        keep = np.ones(len(self), dtype=bool)
        keep[np.asarray(rows, dtype=np.intp)] = False
        return replace(self.take(np.flatnonzero(keep)), edited=True)

    def cleared(self) -> Dataset:
        return replace(self.take(np.arange(0)), edited=True)

    def take(self, rows: Ints) -> Dataset:
        return replace(self, table=self.table.take(rows), serials=self.serials[rows])

    # Classes

    @property
    def class_target(self) -> ClassTarget:
        if not isinstance(self.target, ClassTarget):
            raise BadInput(f"{self.target.name} is predicted as a number, which has no classes.")
        return self.target

    def with_classes(self, target: ClassTarget) -> Dataset:
        old, table = self.class_target, self.table
        if target.y is not old.y or target.names != old.names:
            role = table[self.label].role
            column = CategoryColumn(target.name, target.y, tuple(target.names), role=role)
            table = table.with_column(self.label, column)
        styles = tuple(c.style for c in target.classes)
        hidden = frozenset(c.style for c in target.classes if c.hidden)
        return replace(self, table=table, styles=styles, hidden=hidden)

    def add_class(self) -> Dataset:
        return self.with_classes(self.class_target.with_new_class())

    def remove_class(self, label: int) -> Dataset:
        rest = self.remove(np.flatnonzero(self.target.y == label))
        others = [k for k in range(len(self.styles)) if k != label]
        return rest.with_classes(rest.class_target.with_only(others))

    def rename_class(self, label: int, name: str) -> Dataset:
        return self.with_classes(self.class_target.with_name(label, name))

    def hide_class(self, label: int, hidden: bool = True) -> Dataset:
        return self.with_classes(self.class_target.with_hidden(label, hidden))


def free_name(name: str, taken: Collection[str]) -> str:
    """`name`, with a number after it if another column has it."""
    numbered = (f"{name} ({k})" for k in count(2))
    return next(each for each in numbered if each not in taken) if name in taken else name


def _as_label(column: Column, kind: TargetKind | None) -> NumberColumn | CategoryColumn:
    if isinstance(column, TextColumn) and column.fault and kind is not TargetKind.CLASSES:
        raise BadInput(column.fault)
    if kind is TargetKind.NUMBER:
        if numbers := as_numbers(column):
            return numbers
        raise BadInput(f"{column.name} cannot be predicted as a number: its values are text.")
    if kind is None and isinstance(column, NumberColumn) and not are_classes(column.cells):
        return column
    return as_category(column)
