"""Undo and redo: a list of states and an index, within a memory budget."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from playground.core.arrays import Floats, Ints
from playground.core.data.dataset import Dataset
from playground.core.experiment import Experiment
from playground.core.scene import View
from playground.session.document import Document, OpenScene

BUDGET_BYTES = 150 * 2**20
MAX_SNAPSHOTS = 1000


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
        self._snapshots[self._index + 1 :] = [snapshot]
        del self._snapshots[: self._surplus()]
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

    def move(self, by: int) -> None:
        self._index = min(max(self._index + by, 0), len(self._snapshots) - 1)

    def _surplus(self) -> int:
        """How many of the oldest snapshots must go. The last edit can always be undone."""
        # The scenes that wait now stay whatever undo drops, so they are no part of the budget.
        waiting, used = self._snapshots[-1].waiting, 0
        seen = {id(array) for array in _arrays(_datasets(waiting))}
        for kept, snapshot in enumerate(reversed(self._snapshots)):
            others = [] if snapshot.waiting is waiting else _datasets(snapshot.waiting)
            waiting = snapshot.waiting
            for array in _arrays([snapshot.experiment.dataset, *others]):
                if id(array) not in seen:
                    seen.add(id(array))
                    used += array.nbytes
            if kept >= 2 and (used > self._budget or kept >= MAX_SNAPSHOTS):
                return len(self._snapshots) - kept
        return 0


def _datasets(scenes: Sequence[OpenScene]) -> list[Dataset]:
    return [each.scene.experiment.dataset for each in scenes]


def _arrays(datasets: Sequence[Dataset]) -> list[Floats | Ints]:
    return [array for d in datasets for array in d.arrays]
