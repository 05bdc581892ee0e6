"""Which rows are held out of training, to test on."""

from dataclasses import dataclass

import numpy as np

from playground.core.arrays import Mask
from playground.core.data.dataset import Dataset


@dataclass(frozen=True)
class HeldOutShare:
    share: float
    seed: int

    def rows(self, dataset: Dataset, usable: Mask) -> Mask:
        """One row from each run of 1/share serial numbers, in each group of the target.

        A row's fate then depends on its own serial number alone, so adding, moving or removing a
        point leaves the others as they were. A group's first row always trains.
        """
        target, held = dataset.target, np.zeros(len(dataset), dtype=bool)
        for group, rows in target.groups(usable):
            if len(rows):
                serials = target.serials[rows]
                runs = int(serials.max() * self.share) + 1
                edges = np.ceil(np.arange(runs + 1) / self.share - 1e-9)
                edges[0] = 1
                draws = np.random.default_rng([self.seed, group]).random(runs)
                drawn = (edges[:-1] + draws * np.diff(edges)).astype(np.int64)
                held[rows[1:]] = np.isin(serials[1:], drawn)
        return held


@dataclass(frozen=True)
class HeldOutWhere:
    """The rows with this value in a column. A test file's rows are marked in such a column too."""

    column: int
    value: str | float

    def rows(self, dataset: Dataset, usable: Mask) -> Mask:
        return usable & dataset.table[self.column].rows_with(self.value)


HeldOut = HeldOutShare | HeldOutWhere
