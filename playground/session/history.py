"""Undo and redo: a list of states and an index, within a memory budget."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from playground.core.arrays import Floats, Ints
from playground.core.dataset import Dataset
from playground.core.experiment import Experiment
from playground.core.scene import View
from playground.session.document import Document, OpenScene

BUDGET_BYTES = 150 * 2**20
MAX_ENTRIES = 1000


@dataclass(frozen=True)
class Entry:
    experiment: Experiment
    view: View
    waiting: tuple[OpenScene, ...] = ()  # The scenes in the data menu.
    stage: int = 0  # Counts changes of data set or axes. Undo restores the view across those.
    document: Document = field(default_factory=Document)
    page: object = None  # Stands for the lesson page that is beside the plot, if any is.


class History:
    def __init__(self, first: Entry, budget: int = BUDGET_BYTES) -> None:
        self._entries = [first]
        self._index = 0
        self._budget = budget

    @property
    def current(self) -> Entry:
        return self._entries[self._index]

    @property
    def can_undo(self) -> bool:
        return self._index > 0

    @property
    def can_redo(self) -> bool:
        return self._index < len(self._entries) - 1

    def push(self, entry: Entry) -> None:
        self._entries[self._index + 1 :] = [entry]
        del self._entries[: self._surplus()]
        self._index = len(self._entries) - 1

    def look(self, view: View) -> None:
        """Change the view, which is no step of its own."""
        self.amend(replace(self.current, view=view))

    def amend(self, entry: Entry) -> None:
        """Replace the current state, without a step."""
        self._entries[self._index] = entry

    def put_on_page(self, page: object) -> None:
        """Give the current state a page, and so its earlier edits if they were on none."""
        self.amend(replace(self.current, page=page))
        for k in reversed(range(self._index)):
            entry = self._entries[k]
            if entry.page is not None or entry.document is not self.current.document:
                break
            self._entries[k] = replace(entry, page=page)

    def move(self, by: int) -> None:
        self._index = min(max(self._index + by, 0), len(self._entries) - 1)

    def _surplus(self) -> int:
        """How many of the oldest entries must go. The last edit can always be undone."""
        # The scenes that wait now stay whatever undo drops, so they are no part of the budget.
        waiting, used = self._entries[-1].waiting, 0
        seen = {id(array) for array in _arrays(_datasets(waiting))}
        for kept, entry in enumerate(reversed(self._entries)):
            others = [] if entry.waiting is waiting else _datasets(entry.waiting)
            waiting = entry.waiting
            for array in _arrays([entry.experiment.dataset, *others]):
                if id(array) not in seen:
                    seen.add(id(array))
                    used += array.nbytes
            if kept >= 2 and (used > self._budget or kept >= MAX_ENTRIES):
                return len(self._entries) - kept
        return 0


def _datasets(scenes: Sequence[OpenScene]) -> list[Dataset]:
    return [each.scene.experiment.dataset for each in scenes]


def _arrays(datasets: Sequence[Dataset]) -> list[Floats | Ints]:
    return [array for d in datasets for array in (d.values, d.labels, d.serials)]
