"""From a choice of rows and features to the arrays that are trained on."""

import math
from collections.abc import Generator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from playground.core.arrays import Floats, Ints, Mask, Targets, blocks
from playground.core.data.dataset import Dataset
from playground.core.data.features import Features, FittedFeatures
from playground.core.data.held_out import HeldOut
from playground.core.data.pixels import PixelGrid
from playground.core.data.table import Table
from playground.core.data.target import PointClass, Target, TargetKind
from playground.core.limits import check_size, check_sparse_size
from playground.core.matrix import (
    Matrix,
    column_means,
    column_spreads,
    joined,
    reach_of,
    row_width,
    stored,
    stored_values,
    take_rows,
)

SAMPLE_SIZE = 10_000
_FEW_POINTS = 10
_RARE = 4  # A class is rare when another has this many times its points.


@dataclass(frozen=True, eq=False)
class Points:
    X: Matrix  # (n, d) in the data's units, lifted terms last; columns are contiguous
    y: Targets  # (n,) indices into Problem.classes, or the numbers to predict
    rows: Ints  # (n,) where each stands in the data set
    indirect: Floats | None = None  # The `values`, where X does not begin with them.

    def __len__(self) -> int:
        return len(self.y)

    @property
    def values(self) -> Floats:
        """Where each stands on the axes: its first columns are those of Features.columns."""
        return self.X if self.indirect is None else self.indirect

    def pick(self, indices: Sequence[int] | Ints) -> "Points":
        X, indirect = take_rows(self.X, indices), self.indirect
        picked = None if indirect is None else indirect[indices]
        return Points(X, self.y[indices], self.rows[indices], picked)

    def cut(self, rows: slice) -> "Points":
        """A stretch of them, without a copy of dense values."""
        indirect = None if self.indirect is None else self.indirect[rows]
        return Points(self.X[rows], self.y[rows], self.rows[rows], indirect)

    @cached_property
    def sample(self) -> "Points":
        """All the points, or a fixed draw of them that is small enough to redraw every frame."""
        size = min(SAMPLE_SIZE, 100 * SAMPLE_SIZE * len(self) // max(stored(self.X), 1))
        if len(self) <= size or not stored(self.X):
            # Not `self`: that cycle would keep the arrays alive until the next collection.
            return replace(self)
        return self.pick(np.sort(np.random.default_rng(0).choice(len(self), size, replace=False)))

    @cached_property
    def mean(self) -> Floats:
        return column_means(self.X)

    @cached_property
    def reach(self) -> float:
        return reach_of(self.X)

    @cached_property
    def spread(self) -> Floats:
        return column_spreads(self.X)

    @cached_property
    def zero_share(self) -> float:
        return 1 - np.count_nonzero(stored_values(self.X)) / max(math.prod(self.X.shape), 1)


@dataclass(frozen=True)
class LeftOut:
    """The rows that are neither hidden nor used."""

    unlabeled: int = 0  # They lack only their label.
    incomplete: int = 0  # They lack a feature's value, and nothing is filled in.
    # The columns that lack values, filled in or not, each with its count. The most come first.
    lacking: tuple[tuple[str, int], ...] = ()
    unseen: int = 0  # They would be tested on or predicted, but training never saw…
    unseen_value: str = ""  # …a level or a class of theirs. The first, as "port = Q".


@dataclass(frozen=True, eq=False)
class Problem:
    train: Points
    test: Points
    classes: tuple[PointClass, ...]  # Those with a training row. Of two, the first is y = −1.
    features: FittedFeatures
    unlabeled: Points  # The points to predict. Their y is NO_LABEL or NaN.
    table: Table
    label: str  # The name of the column that is predicted.
    kind: TargetKind = TargetKind.CLASSES
    left_out: LeftOut = field(default_factory=LeftOut)

    @property
    def parts(self) -> tuple[Points, Points, Points]:
        return self.train, self.test, self.unlabeled

    @property
    def dropped(self) -> int:
        """The rows left out for a missing value, be it their label."""
        return self.left_out.unlabeled + self.left_out.incomplete

    @property
    def ready(self) -> bool:
        enough = len(self.train) >= 1 if self.kind is TargetKind.NUMBER else len(self.classes) >= 2
        return enough and self.dimension > 0

    @property
    def dimension(self) -> int:
        return self.features.dimension

    @property
    def positives(self) -> range:
        """The class that each row of weights speaks for. A number has one row."""
        if self.kind is TargetKind.NUMBER:
            return range(1)
        return range(1, 2) if len(self.classes) == 2 else range(len(self.classes))

    @cached_property
    def pixels(self) -> PixelGrid | None:
        """The image that the features make. Lifted terms have no place in one."""
        return None if self.features.terms else PixelGrid.of(self.table, self.features.columns)

    @cached_property
    def class_counts(self) -> tuple[int, ...]:
        """The training points of each class."""
        return tuple(int(np.count_nonzero(self.train.y == k)) for k in range(len(self.classes)))

    @property
    def imbalance(self) -> float:
        """How many times the largest class outnumbers the smallest. A few points have none."""
        counts = self.class_counts
        return max(counts) / min(counts) if sum(counts) >= _FEW_POINTS else 1.0

    @property
    def rare_class(self) -> int | None:
        return int(np.argmin(self.class_counts)) if self.imbalance >= _RARE else None

    def fold(self, held: Mask) -> Generator[None, None, "Problem"]:
        """With these training points as the held-out ones, which then have no say in filling."""
        kept, held_out = np.flatnonzero(~held), np.flatnonzero(held)
        fitted = yield from self.features.refilled(self.table, self.train.rows[kept])
        train = yield from self._again(fitted, kept)
        test = yield from self._again(fitted, held_out)
        return replace(self, train=train, test=test, features=fitted)

    def _again(self, fitted: FittedFeatures, chosen: Ints) -> Generator[None, None, Points]:
        """These training points, with their features worked out anew."""
        y, rows, parts = self.train.y[chosen], self.train.rows[chosen], []
        for cut in blocks(len(rows), row_width(self.train.X) + 8, 500_000, 2_000) or [slice(0)]:
            values = fitted.filled(self.table.values(fitted.columns, rows[cut]))
            parts.append(_points(fitted, values, y[cut], rows[cut]))
            yield None
        X = yield from joined([part.X for part in parts])
        indirect = None if fitted.is_direct else (yield from joined([p.values for p in parts]))
        return Points(X, y, rows, indirect)


@dataclass(frozen=True)
class Selection:
    """All that decides a Problem, and so the key under which one can be kept."""

    dataset: Dataset
    features: Features
    held_out: HeldOut | None = None


def prepare(selection: Selection) -> Problem:
    dataset, features = selection.dataset, selection.features
    table, labeled, shown = dataset.table, dataset.target.known, ~dataset.target.hidden
    complete, lacking = _complete(table, features, shown)
    usable = complete & labeled
    held = np.zeros(len(dataset), dtype=bool)
    if selection.held_out:
        held = selection.held_out.rows(dataset, usable)
    target = dataset.target.among(usable & ~held)
    train, test, unlabeled = (_places(rows) for rows in (usable & ~held, held, complete & ~labeled))
    training = table.values(features.columns, train)
    fitted = features.fit(table, training)
    if fitted.is_sparse:
        check_sparse_size(fitted.dimension)
    else:
        check_size(len(train) + len(test) + len(unlabeled), fitted.dimension)
    tested, unseen = _seen_points(dataset, fitted, target, test)
    asked, unseen_asked = _seen_points(dataset, fitted, target, unlabeled)
    return Problem(
        train=_points(fitted, fitted.filled(training), target.y[train], train),
        test=tested,
        classes=target.classes,
        features=fitted,
        unlabeled=asked,
        table=table,
        label=target.name,
        kind=target.kind,
        left_out=LeftOut(
            unlabeled=len(unlabeled),
            incomplete=int(np.count_nonzero(shown) - np.count_nonzero(complete)),
            lacking=lacking,
            unseen=len(test) - len(tested) + len(unlabeled) - len(asked),
            unseen_value=unseen or unseen_asked,
        ),
    )


def _places(rows: Mask) -> Ints:
    if rows.all():
        return np.arange(len(rows), dtype=np.int32)
    return np.flatnonzero(rows).astype(np.int32)


def _complete(
    table: Table, features: Features, shown: Mask
) -> tuple[Mask, tuple[tuple[str, int], ...]]:
    complete, lacking = shown.copy(), []
    for j in features.columns:
        if not (known := table[j].known).all():
            complete &= features.fill or known
            lacking.append((table[j].name, int(np.count_nonzero(shown & ~known))))
    return complete, tuple(sorted((e for e in lacking if e[1]), key=lambda entry: -entry[1]))


def _seen_points(
    dataset: Dataset, fitted: FittedFeatures, trained: Target, rows: Ints
) -> tuple[Points, str]:
    """Those of `rows` that the model knows all the levels of, and the first level that it lacks."""
    values, first = fitted.filled(dataset.table.values(fitted.columns, rows)), ""
    unseen = fitted.unseen(values) if len(rows) else np.zeros(0, dtype=bool)
    if unseen.any():
        encoding, level = fitted.first_unseen(values[unseen.argmax()])
        first = f"{encoding.column} = {level}"
    if trained is not dataset.target:
        lost = (dataset.target.known & ~trained.known)[rows]
        if lost.any() and not first:
            first = f"{trained.name} = {dataset.table[dataset.label].text(rows[lost.argmax()])}"
        unseen |= lost
    if first:
        values, rows = np.asfortranarray(values[~unseen]), rows[~unseen]
    return _points(fitted, values, trained.y.take(rows), rows), first


def _points(fitted: FittedFeatures, values: Floats, y: Targets, rows: Ints) -> Points:
    X = fitted.apply(values)
    if not fitted.is_sparse:
        X.flags.writeable = False
    return Points(X, y, rows, None if fitted.is_direct else values)
