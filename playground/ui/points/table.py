"""The table of points: every column and what the model says of each row, beside the plot."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QEvent, QItemSelectionModel, Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent

from playground.core.arrays import Ints
from playground.core.data.dataset import Dataset
from playground.core.data.target import NO_LABEL, TargetKind
from playground.core.limits import BadInput
from playground.core.locks import Lockable
from playground.core.words import counted
from playground.files.predicted_columns import PREDICTION
from playground.session import edits
from playground.session.row_results import NOTE, Key, Results
from playground.session.session import Session
from playground.session.text import figures
from playground.session.text.formatting import short
from playground.ui.base import theme
from playground.ui.base.controls import Button, Line, holder, label, row
from playground.ui.base.locking import Lock, lockable
from playground.ui.dialogs.table_view import level_text
from playground.ui.points.cells import Cells
from playground.ui.points.pane import Pane
from playground.ui.points.sorter import Sorter
from playground.ui.points.table_model import PointsModel, column_keys, reading_keys


class PointsTable(Pane):
    def __init__(self, session: Session, export: Callable[[], object]) -> None:
        super().__init__("Points")
        self._session = session
        self.model = PointsModel(session, self)
        self.cells = Cells(self.model)
        self.sorter = Sorter(self.model, session.jobs, self._show_order)
        self.add_button = Button("Add Row", "Add a point, and type its values (Insert)", self.add)
        self.delete_button = Button("Delete", "Remove the selected points (Delete)", self.delete)
        self.export_button = Button(
            "Export…", "Write these rows and their predictions as CSV", session.guarded(export)
        )
        lockable(session, self.add_button, Lockable.POINTS)
        self._delete_lock = Lock(
            session,
            self.delete_button,
            self._lock_on_selection,
            self.cells.selectionModel().hasSelection,
        )
        self.note = Line("muted")
        self.refusal = label(wrap=True)
        self.refusal.hide()
        self._buttons = holder(row(self.add_button, self.delete_button, None, self.export_button))
        self.fill(self.cells, self.note, self.refusal, self._buttons)
        self.setFocusProxy(self.cells)
        self._answers: list[str] = []  # Their names outlast a frame, so that columns hold still.

        self.model.refused.connect(self._refuse)
        self.cells.add_wanted.connect(self.add)
        self.cells.delete_wanted.connect(self.delete)
        self.cells.play_wanted.connect(session.toggle_play)
        self.cells.typing_ended.connect(self._follow, Qt.ConnectionType.QueuedConnection)
        self.cells.horizontalHeader().sectionClicked.connect(self.sort_by)
        self.cells.selectionModel().selectionChanged.connect(self._describe)
        self.cells.selectionModel().currentChanged.connect(self._describe)
        session.changed.connect(self._follow)
        session.framed.connect(self._follow)

    def add(self) -> None:
        """The new row has no values, so it stays out of training until they are typed."""
        self.cells.finish_typing()
        if reason := self._session.locks.reason(Lockable.POINTS):
            self._refuse(reason)
            return
        dataset, current, like = self.model.dataset, self.cells.currentIndex(), NO_LABEL
        if dataset.target.kind is TargetKind.CLASSES:
            dataset = dataset if dataset.target.classes else dataset.add_class()
            last = self.model.row_at(current.row()) if current.isValid() else len(dataset) - 1
            like = int(dataset.target.y[last]) if len(dataset) else 0
        first = min(self._session.experiment.features.columns)
        self._sort(None)  # Or else the row would move away between two of its values.
        if self._change(lambda: dataset.add([np.nan], [first], like)):
            self.cells.setFocus()
            self._go_to(len(dataset), first)
            self.cells.edit(self.cells.currentIndex())

    def delete(self) -> None:
        self.cells.finish_typing()
        if len(lines := self._selected_lines()):
            rows, key = self.model.rows_at(lines), self._current_key()
            if self._change(lambda: self.model.dataset.remove(rows)):
                self._go_to(int(lines.min()), key)

    def sort_by(self, section: int) -> None:
        self.cells.finish_typing()
        self._sort(self.model.keys[section])
        self.cells.selectionModel().clear()
        self.cells.scrollToTop()
        self._follow()

    def show_rows_from(self, first: int) -> None:
        self._sort(None)
        self._go_to(first, PREDICTION)
        self.cells.scrollTo(self.cells.currentIndex(), Cells.ScrollHint.PositionAtTop)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:  # The cells get their new font after this.
            QTimer.singleShot(0, self, self._fit_theme)
        super().changeEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.cells.finish_typing()
        if self.isHidden():
            self._sort(None)
            self.model.show(Dataset.blank(), [], None)
        super().hideEvent(event)

    def _selected_lines(self) -> Ints:
        # Ranges, because a list of a million selected rows would take seconds to make.
        selection = self.cells.selectionModel().selection()
        parts = (selection.at(k) for k in range(selection.count()))
        lines = (np.arange(part.top(), part.bottom() + 1) for part in parts)
        return np.concatenate([np.arange(0), *lines])

    def _lock_on_selection(self) -> str:
        """Points without a label can always be removed."""
        if not (reason := self._session.locks.reason(Lockable.POINTS)):
            return ""
        known = self.model.dataset.target.known[self.model.rows_at(self._selected_lines())]
        return reason if known.any() or not len(known) else ""

    def _change(self, changed: Callable[[], Dataset]) -> bool:
        try:
            edits.change_points(self._session, changed())
        except BadInput as error:
            self._refuse(str(error))
            return False
        return True

    def _follow(self) -> None:
        if self.isHidden():
            return
        session, model, frame = self._session, self.model, self._session.frame
        # During a drag the frame always lags, so the table keeps step with it.
        experiment = (frame if frame and session.previewing else session).experiment
        dataset = experiment.dataset
        results = Results(frame) if frame and frame.experiment.dataset is dataset else None
        if results and model.results and results.same_as(model.results):
            results = model.results
        if dataset is not model.dataset:
            self.refusal.hide()
            if not model.committing:
                self.cells.abandon_typing()  # It was meant for other points.
        if results and not self.cells.typing:
            self._answers = list(results.names)
        self._buttons.setVisible(not session.view.table)
        keys = (reading_keys if session.view.table else column_keys)(
            dataset, self._answers, experiment.features.columns
        )
        if dataset is not model.dataset or results is not model.results or keys != model.keys:
            self._show(dataset, keys, results)
        if self.cells.typing:
            self.sorter.interrupt()
        else:
            self.sorter.refresh()
        self._describe()

    def _show(self, dataset: Dataset, keys: list[Key], results: Results | None) -> None:
        model, cells = self.model, self.cells
        old, old_keys = model.dataset, model.keys
        line, key = cells.currentIndex().row(), self._current_key()
        bars = cells.verticalScrollBar(), cells.horizontalScrollBar()
        scrolled = [bar.value() for bar in bars]
        other_data = (old.name, old.table.names) != (dataset.name, dataset.table.names)
        if other_data or self.sorter.key not in (None, *keys):
            self._sort(None)
        elif len(old) != len(dataset):
            self.sorter.interrupt()
        model.show(dataset, keys, results)
        if other_data or keys != old_keys or not len(old):
            self._fit_columns()
        if not other_data and (len(old), old_keys) != (len(dataset), keys):
            self._go_to(line, key)
            for bar, value in zip(bars, scrolled, strict=True):
                bar.setValue(value)
        if results:
            cells.fit_row_numbers(held_out=bool(len(results.problem.test)))
        self._repaint()

    def _fit_theme(self) -> None:
        if results := self.model.results:
            self._fit_columns()
            self.cells.fit_row_numbers(held_out=bool(len(results.problem.test)))

    def _fit_columns(self) -> None:
        cells, px, keys = self.cells, theme.current().px, self.model.keys
        narrow = self._session.view.table
        cells.fit_columns(least=0 if narrow else 56)
        among = tuple(self.model.dataset.target.names)
        names = (level_text(name, among) for name in among)
        longest = max(map(cells.fontMetrics().horizontalAdvance, names), default=px(32))
        for section, key in enumerate(keys):
            if key in (self.model.dataset.label, PREDICTION):
                least = longest + px(40)
            else:
                least = px(260 if key == NOTE else 68 if isinstance(key, str) and not narrow else 0)
            # The arrow of sorting needs room too.
            width = cells.columnWidth(section) + px(0 if narrow else 12)
            cells.setColumnWidth(section, max(width, least))

    def _sort(self, key: Key | None) -> None:
        self.sorter.choose(key)
        self.model.sorted_by = self.sorter.key, self.sorter.descending
        self.cells.horizontalHeader().viewport().update()

    def _show_order(self, order: Ints | None) -> None:
        """The current row stays the current one, so that no key acts on another by surprise."""
        model, cells, current = self.model, self.cells, self.cells.currentIndex()
        if cells.typing:
            self.sorter.interrupt()
        elif not np.array_equal(order, model.order):  # type: ignore[arg-type]
            was = model.row_at(current.row()) if current.isValid() else None
            selected = cells.selectionModel().hasSelection()
            model.show_order(order)
            if was is not None:
                flags = QItemSelectionModel.SelectionFlag
                cells.setAutoScroll(False)
                cells.selectionModel().setCurrentIndex(
                    current.siblingAtRow(model.line_of(was)),
                    flags.ClearAndSelect if selected else flags.NoUpdate,
                )
                cells.setAutoScroll(True)
            self._repaint()
        QTimer.singleShot(0, self, self._follow)

    def _repaint(self) -> None:
        self.cells.viewport().update()
        self.cells.verticalHeader().viewport().update()

    def _current_key(self) -> Key | None:
        current = self.cells.currentIndex()
        return self.model.keys[current.column()] if current.isValid() else None

    def _go_to(self, line: int, key: Key | None) -> None:
        keys, last = self.model.keys, self.model.rowCount() - 1
        section = keys.index(key) if key in keys else 0
        self.cells.setCurrentIndex(self.model.index(min(line, last), section))

    def _describe(self) -> None:
        model, frame, current = self.model, self._session.frame, self.cells.currentIndex()
        self._delete_lock.refresh()
        parts = [counted(len(model.dataset), "row")]
        if frame and frame.comparing:
            parts.append(figures.title(frame.selected, brief=True))
        self.title.setText(" · ".join([*parts, *["sorting…"] * self.sorter.busy]))
        note = model.note(current.row()) if current.isValid() else ""
        note = " · ".join(filter(None, (note, model.lock_on(current))))
        self.note.setText(f"Row {model.row_at(current.row()) + 1} · {note}" if note else "")
        self.note.setVisible(self.refusal.isHidden() and not self._session.view.table)

    def _refuse(self, text: str) -> None:
        self.refusal.setText(short(text, 200))
        self.refusal.setStyleSheet(f"color: {theme.current().bad};")
        self.refusal.show()
        self._describe()
        # The message takes its room from the table, perhaps that of the very row it names.
        QTimer.singleShot(0, self, lambda: self.cells.scrollTo(self.cells.currentIndex()))
