"""From a choice of rows and features to the arrays that are trained on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.core.arrays import Floats, Ints
from playground.core.data.dataset import Dataset
from playground.core.data.features import Features, FittedFeatures
from playground.core.data.held_out import HeldOutShare
from playground.core.data.target import PointClass
from playground.core.scoring import reach_of

SAMPLE_SIZE = 10_000


@dataclass(frozen=True, eq=False)
class Points:
    X: Floats  # (n, d) in the data's units, lifted terms last; columns are contiguous
    y: Ints  # (n,) indices into Problem.classes
    rows: Ints  # (n,) where each stands in the data set

    def __len__(self) -> int:
        return len(self.y)

    def pick(self, indices: Sequence[int] | Ints) -> "Points":
        return Points(np.asfortranarray(self.X[indices]), self.y[indices], self.rows[indices])

    @cached_property
    def sample(self) -> "Points":
        """All the points, or a fixed draw of them that is small enough to redraw every frame."""
        size = min(SAMPLE_SIZE, 100 * SAMPLE_SIZE // self.X.shape[1])
        if len(self) <= size:
            # Not `self`: that cycle would keep the arrays alive until the next collection.
            return Points(self.X, self.y, self.rows)
        return self.pick(np.sort(np.random.default_rng(0).choice(len(self), size, replace=False)))

    @cached_property
    def mean(self) -> Floats:
        total: Floats = self.X.sum(axis=0)
        return total / max(len(self), 1)

    @cached_property
    def reach(self) -> float:
        return reach_of(self.X)

    @cached_property
    def spread(self) -> Floats:
        return np.array([column.std() for column in self.X.T])


@dataclass(frozen=True, eq=False)
class Problem:
    train: Points
    test: Points
    classes: tuple[PointClass, ...]  # Those with a training row. Of two, the first is y = −1.
    features: FittedFeatures
    dropped: int = 0  # Rows left out for a missing value.

    @property
    def ready(self) -> bool:
        return len(self.classes) >= 2

    @property
    def dimension(self) -> int:
        return len(self.features.names)

    @property
    def positives(self) -> range:
        """The class that each row of weights speaks for."""
        return range(1, 2) if len(self.classes) == 2 else range(len(self.classes))


@dataclass(frozen=True)
class Selection:
    """All that decides a Problem, and so the key under which one can be kept."""

    dataset: Dataset
    features: Features
    held_out: HeldOutShare | None = None


def prepare(selection: Selection) -> Problem:
    dataset, features = selection.dataset, selection.features
    shown, complete = ~dataset.target.hidden, dataset.complete(features.columns)
    usable = shown & complete
    held = np.zeros(len(dataset), dtype=bool)
    if selection.held_out:
        held = selection.held_out.rows(dataset.target, usable)
    target = dataset.target.among(usable)
    train, test = (np.flatnonzero(rows).astype(np.int32) for rows in (usable & ~held, held))
    training = features.select(dataset, train)
    fitted = features.fit(dataset, training)

    def points(values: Floats, rows: Ints) -> Points:
        X = fitted.apply(values)
        X.flags.writeable = False
        return Points(X, target.labels.take(rows), rows)

    return Problem(
        train=points(training, train),
        test=points(features.select(dataset, test), test),
        classes=target.classes,
        features=fitted,
        dropped=int(np.count_nonzero(shown & ~complete)),
    )
