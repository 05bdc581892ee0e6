"""Keeps the table of points sorted while its values change."""

from collections.abc import Callable
from functools import partial

from playground.core.arrays import Ints
from playground.core.task import finish
from playground.session.background.jobs import BackgroundJobs
from playground.session.row_order import sorted_rows
from playground.session.row_results import Key
from playground.ui.points.table_model import PointsModel

_VALUES_AT_ONCE = 20_000  # So few are sorted within a frame.


class Sorter:
    def __init__(
        self, model: PointsModel, jobs: BackgroundJobs, ordered: Callable[[Ints | None], object]
    ) -> None:
        self._model, self._jobs, self._ordered = model, jobs, ordered
        self.key: Key | None = None
        self.descending = False
        self._basis: object = None  # What the newest order is, or will be, made from.

    @property
    def busy(self) -> bool:
        return self._jobs.busy("sort")

    def choose(self, key: Key | None) -> None:
        """Ascending, then descending, and then as in the data."""
        again = key is not None and key == self.key
        self.key, self.descending = None if again and self.descending else key, again
        self.interrupt()
        if self.key is None:
            self._ordered(None)

    def interrupt(self) -> None:
        """Leave the lines where they are until the next `refresh`."""
        self._jobs.cancel("sort")
        self._basis = None

    def refresh(self) -> None:
        """A sort under way finishes first, so that a run that is playing cannot starve it."""
        model, basis = self._model, self._present_basis()
        if self.key is None or basis is None or basis is self._basis or self.busy:
            return
        self._basis, size = basis, len(model.dataset)
        if isinstance(self.key, str) and model.results:
            size *= model.results.problem.dimension
        task = sorted_rows(model.dataset, model.results, self.key, self.descending)
        if size <= _VALUES_AT_ONCE:
            self._ordered(finish(task))
        else:
            self._jobs.start("sort", task, partial(self._done, len(model.dataset)))

    def _present_basis(self) -> object:
        if isinstance(self.key, int):
            return self._model.dataset.table[self.key]
        return self._model.results if self.key else None

    def _done(self, rows: int, order: Ints) -> None:
        self._ordered(order if rows == len(self._model.dataset) else self._model.order)
