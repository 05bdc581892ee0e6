"""The column to predict."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count
from string import ascii_uppercase

import numpy as np
from numpy.typing import ArrayLike

from playground.core.arrays import Floats, Ints, Mask, frozen
from playground.core.limits import BadInput, check_size

NO_LABEL = -1


@dataclass(frozen=True)
class PointClass:
    name: str
    style: int  # Picks the shape and the color, and stays when another class is removed.
    hidden: bool = False


@dataclass(frozen=True, eq=False)
class ClassTarget:
    """A class for each row. It is immutable, and an edit shares the arrays that it leaves alone."""

    classes: tuple[PointClass, ...]
    labels: Ints  # (rows,) indices into `classes`, or NO_LABEL
    serials: Ints  # (rows,) order of arrival within the class; it keeps the held-out rows stable

    def __post_init__(self) -> None:
        check_size(classes=len(self.classes))
        object.__setattr__(self, "labels", frozen(self.labels, np.int8))
        object.__setattr__(self, "serials", frozen(self.serials, np.int32))

    @classmethod
    def of(cls, names: Sequence[str], labels: ArrayLike) -> ClassTarget:
        """`labels` are indices into `names`."""
        check_size(classes=len(names))
        codes = np.array(labels, dtype=np.int8)
        classes = tuple(PointClass(name, style) for style, name in enumerate(names))
        return cls(classes, codes, serials_for(codes))

    # What any kind of target offers.

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def arrays(self) -> tuple[Ints, ...]:
        return self.labels, self.serials

    @property
    def known(self) -> Mask:
        """The rows that have a target."""
        known: Mask = self.labels != NO_LABEL
        return known

    @property
    def hidden(self) -> Mask:
        """The rows that the user has put out of sight."""
        # NO_LABEL is −1, which picks the last entry.
        hidden: Mask = np.array([*(c.hidden for c in self.classes), False])[self.labels]
        return hidden

    def groups(self, rows: Mask) -> Iterator[tuple[int, Ints]]:
        """Those of `rows` that are held out together, each group with a number that it keeps."""
        for label, point_class in enumerate(self.classes):
            yield point_class.style, np.flatnonzero(rows & (self.labels == label))

    def take(self, rows: Ints | Mask | slice) -> ClassTarget:
        return replace(self, labels=self.labels[rows], serials=self.serials[rows])

    def appended(self, label: int, count: int) -> ClassTarget:
        serials = self._next_serial(label) + np.arange(count, dtype=np.int32)
        return replace(
            self,
            labels=np.concatenate([self.labels, np.full(count, label, dtype=np.int8)]),
            serials=np.concatenate([self.serials, serials]),
        )

    def relabeled(self, row: int, label: int) -> ClassTarget:
        labels, serials = self.labels.copy(), self.serials.copy()
        labels[row], serials[row] = label, self._next_serial(label)
        return replace(self, labels=labels, serials=serials)

    # What only classes have.

    @property
    def names(self) -> list[str]:
        return [point_class.name for point_class in self.classes]

    @cached_property
    def counts(self) -> tuple[int, ...]:
        """The number of rows in each class."""
        return tuple(int(np.count_nonzero(self.labels == k)) for k in range(len(self.classes)))

    @property
    def shown_count(self) -> int:
        """The number of classes that have a row and are not hidden."""
        return sum(n > 0 and not c.hidden for c, n in zip(self.classes, self.counts, strict=True))

    def shown_class(self, first: int) -> int | None:
        """The first class from this one on, and then from the start, that is not hidden."""
        order = ((first + k) % len(self.classes) for k in range(len(self.classes)))
        return next((label for label in order if not self.classes[label].hidden), None)

    def among(self, rows: Mask) -> ClassTarget:
        """With only the classes that these rows have."""
        classes = range(len(self.classes))
        return self.with_only([k for k in classes if np.any(rows & (self.labels == k))])

    def with_only(self, labels: Sequence[int]) -> ClassTarget:
        """These classes, in ascending order. The rows of the others lose their label."""
        if len(labels) == len(self.classes):
            return self
        codes = np.full(len(self.classes) + 1, NO_LABEL, dtype=np.int8)
        codes[list(labels)] = np.arange(len(labels))
        classes = tuple(self.classes[k] for k in labels)
        return replace(self, classes=classes, labels=codes[self.labels])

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
        if name in self.names[:label] + self.names[label + 1 :]:
            raise BadInput(f"Another class is already named {name}.")
        return self._with_class(label, replace(self.classes[label], name=name))

    def with_hidden(self, label: int, hidden: bool) -> ClassTarget:
        return self._with_class(label, replace(self.classes[label], hidden=hidden))

    def _with_class(self, label: int, new: PointClass) -> ClassTarget:
        return replace(self, classes=(*self.classes[:label], new, *self.classes[label + 1 :]))

    def _next_serial(self, label: int) -> int:
        return int(self.serials.max(where=self.labels == label, initial=-1)) + 1


Target = ClassTarget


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
