"""Undo and redo: a list of states and an index, within a memory budget."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from playground.core.arrays import Floats, Ints
from playground.core.dataset import MY_POINTS, Dataset
from playground.core.experiment import Experiment
from playground.core.scene import View

BUDGET_BYTES = 150 * 2**20
MAX_ENTRIES = 1000


@dataclass(frozen=True)
class Entry:
    experiment: Experiment
    view: View
    shelf: tuple[Dataset, ...] = ()  # The user's own data sets that are not on screen.
    stage: int = 0  # Counts changes of data set or axes. Undo restores the view across those.


def is_own(dataset: Dataset) -> bool:
    """Whether nothing but this program's memory holds these points."""
    return dataset.edited or dataset.name == MY_POINTS


def shelved(entry: Entry, incoming: Dataset, added: Sequence[Dataset]) -> tuple[Dataset, ...]:
    """The shelf once `incoming` has replaced the data set on screen, and `added` has joined."""
    shelf = [dataset for dataset in entry.shelf if dataset is not incoming]
    outgoing = entry.experiment.dataset
    if outgoing is not incoming and is_own(outgoing):
        shelf.append(outgoing)
    shelf += added
    # The starting points, if never touched, give way to the user's own of that name.
    replaced = any(d.name == MY_POINTS and d.edited for d in (incoming, *shelf))
    return tuple(dataset for dataset in shelf if dataset.edited or not replaced)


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
        self._entries[self._index] = replace(self.current, view=view)

    def move(self, by: int) -> None:
        self._index = min(max(self._index + by, 0), len(self._entries) - 1)

    def _surplus(self) -> int:
        """How many of the oldest entries must go. The last edit can always be undone."""
        # The newest shelf stays whatever undo drops, so it is no part of the budget.
        shelf, used = self._entries[-1].shelf, 0
        seen = {id(array) for array in _arrays(shelf)}
        for kept, entry in enumerate(reversed(self._entries)):
            datasets = (entry.experiment.dataset, *(() if entry.shelf is shelf else entry.shelf))
            shelf = entry.shelf
            for array in _arrays(datasets):
                if id(array) not in seen:
                    seen.add(id(array))
                    used += array.nbytes
            if kept >= 2 and (used > self._budget or kept >= MAX_ENTRIES):
                return len(self._entries) - kept
        return 0


def _arrays(datasets: Sequence[Dataset]) -> list[Floats | Ints]:
    return [array for d in datasets for array in (d.values, d.labels, d.serials)]
