"""Undo and redo: a list of states and an index, within a memory budget."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playground.core.data.columns import Column
from playground.core.data.dataset import Dataset
from playground.core.experiment import Experiment
from playground.core.scene import View
from playground.session.document import Document, OpenScene

BUDGET_BYTES = 150 * 2**20
MAX_SNAPSHOTS = 1000
_COLUMN_BYTES = 250  # The objects around its cells, which outweigh them in a short, wide table.


@dataclass(frozen=True)
class Snapshot:
    experiment: Experiment
    view: View
    waiting: tuple[OpenScene, ...] = ()  # The scenes in the data menu.
    # Counts changes of data set or axes. Undo restores the view across those.
    axes_version: int = 0
    document: Document = field(default_factory=Document)
    page: object = None  # Stands for the lesson page that is beside the plot, if any is.


class History:
    def __init__(self, first: Snapshot, budget: int = BUDGET_BYTES) -> None:
        self._snapshots = [first]
        self._costs: list[
            int
        ] = []  # For each snapshot but the last, the bytes that the next lacks.
        self._index = 0
        self._budget = budget

    @property
    def current(self) -> Snapshot:
        return self._snapshots[self._index]

    @property
    def can_undo(self) -> bool:
        return self._index > 0

    @property
    def can_redo(self) -> bool:
        return self._index < len(self._snapshots) - 1

    def datasets(self) -> list[Dataset]:
        """Those that the present document has had, newest first."""
        past = reversed(self._snapshots[: self._index + 1])
        return [each.experiment.dataset for each in past if each.document is self.current.document]

    def push(self, snapshot: Snapshot) -> None:
        self._costs[self._index :] = [_bytes_beyond(_datasets(self.current), _datasets(snapshot))]
        self._snapshots[self._index + 1 :] = [snapshot]
        surplus = self._surplus()
        del self._snapshots[:surplus], self._costs[:surplus]
        self._index = len(self._snapshots) - 1

    def look(self, view: View) -> None:
        """Change the view, which is no step of its own."""
        self.amend(replace(self.current, view=view))

    def amend(self, snapshot: Snapshot) -> None:
        """Replace the current state, without a step."""
        self._snapshots[self._index] = snapshot

    def put_on_page(self, page: object) -> None:
        """Give the current state a page, and so its earlier edits if they were on none."""
        self.amend(replace(self.current, page=page))
        for k in reversed(range(self._index)):
            snapshot = self._snapshots[k]
            if snapshot.page is not None or snapshot.document is not self.current.document:
                break
            self._snapshots[k] = replace(snapshot, page=page)

    def forget_past(self) -> None:
        """Leave nothing to undo or redo."""
        self._snapshots, self._costs, self._index = [self.current], [], 0

    def move(self, by: int) -> None:
        self._index = min(max(self._index + by, 0), len(self._snapshots) - 1)

    def _surplus(self) -> int:
        """How many of the oldest snapshots must go. The last edit can always be undone."""
        # The scenes that wait now stay whatever undo drops, so they are no part of the budget.
        latest = self._snapshots[-1]
        used = _bytes_beyond([latest.experiment.dataset], _datasets(latest)[1:])
        for kept, cost in enumerate(reversed(self._costs), 1):
            used += cost
            if kept >= 2 and (used > self._budget or kept >= MAX_SNAPSHOTS):
                return len(self._snapshots) - kept
        return 0


def _datasets(snapshot: Snapshot) -> list[Dataset]:
    waiting = (each.scene.experiment.dataset for each in snapshot.waiting)
    return [snapshot.experiment.dataset, *waiting]


def _bytes_beyond(datasets: Sequence[Dataset], others: Sequence[Dataset]) -> int:
    """The memory that `datasets` hold and `others` do not."""
    own = _parts([dataset for dataset in datasets if dataset not in others])
    shared = _parts(others) if own else {}
    return sum(_size(part) for key, part in own.items() if key not in shared)


def _parts(datasets: Sequence[Dataset]) -> dict[int, Column | NDArray[Any]]:
    return {id(part): part for d in datasets for part in (*d.table.columns, *d.arrays)}


def _size(part: Column | NDArray[Any]) -> int:
    if not isinstance(part, np.ndarray):
        return _COLUMN_BYTES
    if not (isinstance(part.dtype, np.dtypes.StringDType) and len(part)):
        return part.nbytes
    # Longer texts lie outside their array. A sample of them tells how much room they take.
    sample = part[:: len(part) // 200 + 1].tolist()
    return part.nbytes + len(part) * len("".join(sample).encode()) // len(sample)
