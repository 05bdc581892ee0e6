"""The choice of the column to predict, as classes or as a number."""

from collections.abc import Callable
from functools import partial

from playground.core.data.target import TargetKind
from playground.session import edits
from playground.session.column_choices import labels_of
from playground.session.session import Session
from playground.ui.sidebar.column_list import ColumnList, Entry

_HEADINGS = {
    TargetKind.CLASSES: "Classes (classification)",
    TargetKind.NUMBER: "A number (regression)",
}


class LabelList(ColumnList):
    def __init__(self, session: Session, done: Callable[[], object]) -> None:
        super().__init__("Column to predict", "Choose the column to predict", "one")
        self._session, self._done = session, done
        session.changed.connect(self._follow)
        self._shown = 0

    def begin(self) -> None:
        self._fill()
        super().begin()

    def _follow(self) -> None:
        if self.isVisible() and id(self._session.experiment.dataset) != self._shown:
            self._fill()

    def _fill(self) -> None:
        dataset = self._session.experiment.dataset
        entries, checked = [], []
        for kind, heading in _HEADINGS.items():
            columns = labels_of(dataset, kind)
            entries += [Entry(heading, is_heading=True)] if columns else []
            for j in columns:
                if (j, kind) == (dataset.label, dataset.target.kind):
                    checked.append(len(entries))
                entries.append(Entry(dataset.table.names[j], partial(self._take, j, kind)))
        self._shown = id(dataset)
        self.show_entries(entries, dataset.table.names)
        self.show_checked(checked)

    def _take(self, column: int, kind: TargetKind) -> None:
        self._done()
        with self._session.reporting():
            edits.choose_label(self._session, column, kind)
