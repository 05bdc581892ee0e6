"""The column to predict, as classes or as a number."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import count
from string import ascii_uppercase
from typing import ClassVar

import numpy as np

from playground.core.arrays import Floats, Ints, Mask
from playground.core.data.columns import NO_CODE
from playground.core.limits import BadInput

NO_LABEL = NO_CODE


class TargetKind(StrEnum):
    """Whatever serves only one of them, be it an algorithm, a picture or a panel, says so."""

    CLASSES = "classification"
    NUMBER = "regression"


@dataclass(frozen=True)
class PointClass:
    name: str
    style: int  # Picks the shape and the color, and stays when another class is removed.
    hidden: bool = False


@dataclass(frozen=True, eq=False)
class NumberTarget:
    kind: ClassVar[TargetKind] = TargetKind.NUMBER
    classes: ClassVar[tuple[PointClass, ...]] = ()
    names: ClassVar[Sequence[str]] = ()
    counts: ClassVar[tuple[int, ...]] = ()
    shown_count: ClassVar[int] = 0
    has_one_score: ClassVar[bool] = True

    name: str
    y: Floats  # (rows,) NaN where it is missing
    serials: Ints  # (rows,) order of arrival; it keeps the held-out rows stable

    @property
    def known(self) -> Mask:
        known: Mask = ~np.isnan(self.y)
        return known

    @property
    def hidden(self) -> Mask:
        return np.zeros(len(self.y), dtype=bool)

    def groups(self, rows: Mask) -> Iterator[tuple[int, Ints]]:
        yield 0, np.flatnonzero(rows)

    def among(self, rows: Mask) -> NumberTarget:
        return self

    def serials_after(self, added: Ints | Floats) -> Ints:
        return int(self.serials.max(initial=-1)) + 1 + np.arange(len(added), dtype=np.int32)


@dataclass(frozen=True, eq=False)
class ClassTarget:
    kind: ClassVar[TargetKind] = TargetKind.CLASSES

    name: str
    y: Ints  # (rows,) indices into `classes`, or NO_LABEL
    serials: Ints  # (rows,) order of arrival within the class; it keeps the held-out rows stable
    classes: tuple[PointClass, ...]

    @property
    def names(self) -> Sequence[str]:
        return [point_class.name for point_class in self.classes]

    @cached_property
    def counts(self) -> tuple[int, ...]:
        """The number of rows in each class."""
        return tuple(int(np.count_nonzero(self.y == k)) for k in range(len(self.classes)))

    @property
    def shown_count(self) -> int:
        """The number of classes that have a row and are not hidden."""
        return sum(n > 0 and not c.hidden for c, n in zip(self.classes, self.counts, strict=True))

    @property
    def has_one_score(self) -> bool:
        """Whether one row of weights, such as the user's own line, can be a model of it."""
        return self.shown_count == 2

    @property
    def known(self) -> Mask:
        """The rows that have a target."""
        known: Mask = self.y != NO_LABEL
        return known

    @property
    def hidden(self) -> Mask:
        """The rows that the user has put out of sight."""
        # NO_LABEL is −1, which picks the last entry.
        hidden: Mask = np.array([*(c.hidden for c in self.classes), False])[self.y]
        return hidden

    def groups(self, rows: Mask) -> Iterator[tuple[int, Ints]]:
        """Those of `rows` that are held out together, each group with a number that it keeps."""
        for label, point_class in enumerate(self.classes):
            yield point_class.style, np.flatnonzero(rows & (self.y == label))

    def among(self, rows: Mask) -> ClassTarget:
        """With only the classes that these rows have."""
        return self.with_only([k for k in range(len(self.classes)) if np.any(rows & (self.y == k))])

    def serials_after(self, added: Ints | Floats) -> Ints:
        """Those of more rows with these targets."""
        serials = serials_for(added)
        for label in np.flatnonzero(np.bincount(added[added != NO_LABEL].astype(np.int8))):
            serials[added == label] += self.serials.max(where=self.y == label, initial=-1) + 1
        return serials

    # What only classes have.

    def with_only(self, labels: Sequence[int]) -> ClassTarget:
        """These classes, in this order. The rows of the others lose their label."""
        if list(labels) == list(range(len(self.classes))):
            return self
        codes = np.full(len(self.classes) + 1, NO_LABEL, dtype=np.int8)
        codes[list(labels)] = np.arange(len(labels))
        return replace(self, classes=tuple(self.classes[k] for k in labels), y=codes[self.y])

    def with_new_class(self) -> ClassTarget:
        """One more, with the first free style and the first free letter."""
        styles = {c.style for c in self.classes}
        names = {name.casefold() for name in self.names}
        style = next(s for s in count() if s not in styles)
        letters = map(class_letter, count(style))
        name = next(text for text in letters if text.casefold() not in names)
        return replace(self, classes=(*self.classes, PointClass(name, style)))

    def with_name(self, label: int, name: str) -> ClassTarget:
        name = " ".join(name.split())
        if not name:
            raise BadInput("A class needs a name.")
        if any(k != label and name == other for k, other in enumerate(self.names)):
            raise BadInput(f"Another class is already named {name}.")
        return self._with_class(label, replace(self.classes[label], name=name))

    def with_hidden(self, label: int, hidden: bool) -> ClassTarget:
        return self._with_class(label, replace(self.classes[label], hidden=hidden))

    def _with_class(self, label: int, new: PointClass) -> ClassTarget:
        return replace(self, classes=(*self.classes[:label], new, *self.classes[label + 1 :]))


Target = ClassTarget | NumberTarget


def shown_class(classes: Sequence[PointClass], first: int) -> int | None:
    """The first class from this one on, and then from the start, that is not hidden."""
    order = ((first + k) % len(classes) for k in range(len(classes)))
    return next((label for label in order if not classes[label].hidden), None)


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
