"""From an Experiment to the arrays that are trained on."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.core.arrays import Floats, Ints, Mask
from playground.core.constant_columns import without_rounding
from playground.core.dataset import Dataset, PointClass, take_rows
from playground.core.experiment import Experiment
from playground.core.lifts import Term, lift, symbols_for, term_name
from playground.core.limits import MAX_MAGNITUDE, BadInput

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
    def spread(self) -> Floats:
        return np.array([column.std() for column in self.X.T])


@dataclass(frozen=True, eq=False)
class Problem:
    train: Points
    test: Points
    classes: tuple[PointClass, ...]  # Those with a training row. Of two, the first is y = −1.
    names: tuple[str, ...]  # One for each column of X.
    terms: tuple[Term, ...] = ()
    dropped: int = 0  # Rows left out for a missing value.

    @property
    def ready(self) -> bool:
        return len(self.classes) >= 2

    @property
    def dimension(self) -> int:
        return len(self.names)

    @property
    def base_dimension(self) -> int:
        """The number of features before lifting."""
        return len(self.names) - len(self.terms)

    @cached_property
    def symbols(self) -> list[str]:
        """What equations call each feature: x₁, x₂, … and then the lifted terms."""
        base = self.base_dimension
        lifted = (f"({name})" if "+" in name else name for name in self.names[base:])
        return [*symbols_for(self.names[:base]), *lifted]

    @property
    def positives(self) -> range:
        """The class that each row of weights speaks for."""
        return range(1, 2) if len(self.classes) == 2 else range(len(self.classes))


def prepare(experiment: Experiment) -> Problem:
    dataset = experiment.dataset
    # NO_LABEL is −1, which picks the last entry of these look-up tables.
    shown = np.array([*(not c.hidden for c in dataset.classes), True])[dataset.labels]
    complete = dataset.complete(experiment.features)
    usable = shown & complete

    held = np.zeros(len(dataset), dtype=bool)
    if experiment.test_share:
        held = _held_out(dataset, usable, experiment.test_share, experiment.seed)
    present = [k for k in range(len(dataset.classes)) if np.any(usable & (dataset.labels == k))]
    codes = np.zeros(len(dataset.classes), dtype=np.int8)
    codes[present] = np.arange(len(present))
    terms, names = experiment.terms, [dataset.columns[j] for j in experiment.features]
    symbols = symbols_for(names)

    def points(chosen: Mask) -> Points:
        rows = np.flatnonzero(chosen).astype(np.int32)
        whole = dataset.values.shape == (len(rows), len(experiment.features))
        if whole and experiment.features == tuple(sorted(experiment.features)):
            X = dataset.values
        else:
            X = take_rows(dataset.values, rows, experiment.features)
        X = lift(without_rounding(X), terms)
        if terms and np.abs(X).max(initial=0) > MAX_MAGNITUDE:
            raise BadInput(f"Lifting makes a value too large: the limit is ±{MAX_MAGNITUDE:g}.")
        X.flags.writeable = False
        return Points(X, codes[dataset.labels[chosen]], rows)

    return Problem(
        train=points(usable & ~held),
        test=points(held),
        classes=tuple(dataset.classes[k] for k in present),
        names=(*names, *(term_name(term, symbols) for term in terms)),
        terms=terms,
        dropped=int(np.count_nonzero(shown & ~complete)),
    )


def _held_out(dataset: Dataset, usable: Mask, share: float, seed: int) -> Mask:
    """Cut each class's serial numbers into stretches of 1/share, and draw one from each.

    A row's fate then depends on its own serial number alone, so adding, moving or removing a
    point leaves the others as they were. A class's first row always trains.
    """
    held = np.zeros(len(dataset), dtype=bool)
    for label, point_class in enumerate(dataset.classes):
        rows = np.flatnonzero(usable & (dataset.labels == label))
        if len(rows):
            serials = dataset.serials[rows]
            stretches = int(serials.max() * share) + 1
            edges = np.ceil(np.arange(stretches + 1) / share - 1e-9)
            edges[0] = 1
            draws = np.random.default_rng([seed, point_class.style]).random(stretches)
            drawn = (edges[:-1] + draws * np.diff(edges)).astype(np.int64)
            held[rows[1:]] = np.isin(serials[1:], drawn)
    return held
