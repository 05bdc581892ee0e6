"""A weight for each point's loss."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from playground.core.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class PointWeights:
    """Each point weighs what its class does. One-vs-rest models share this value."""

    of_classes: Floats  # (classes,)
    labels: Ints  # (n,)

    def of(self, point: int) -> float:
        return float(self.of_classes[self.labels[point]])

    @cached_property
    def mean(self) -> float:
        counts = [np.count_nonzero(self.labels == k) for k in range(len(self.of_classes))]
        return float(self.of_classes.dot(counts)) / len(self.labels)

    @cached_property
    def relative(self) -> Floats:
        """(n,) with a mean of 1."""
        return self.relative_at(slice(None))

    def relative_at(self, rows: Ints | slice) -> Floats:
        return (self.of_classes / self.mean).take(self.labels[rows])
