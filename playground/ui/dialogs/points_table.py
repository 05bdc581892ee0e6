"""A table for typing exact values, beside the plot so that the fit can be seen following."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QAbstractItemModel, QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QComboBox,
    QDialog,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from playground.core.data.dataset import Dataset
from playground.core.data.target import NO_LABEL
from playground.core.limits import BadInput
from playground.core.words import counted
from playground.session import edits
from playground.session.session import Session
from playground.session.text.formatting import short
from playground.ui.base import theme
from playground.ui.base.controls import Button, column, label, row
from playground.ui.base.keys import ENTER, belongs_to_text
from playground.ui.dialogs.points_model import CLASS_COLUMN, PointsModel
from playground.ui.dialogs.table_view import Index, TableView


class _ClassChooser(QStyledItemDelegate):
    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        model, box = index.model(), QComboBox(parent)
        box.setAccessibleName("Class")
        assert isinstance(model, PointsModel)
        box.addItems([short(point_class.name, 60) for point_class in model.dataset.target.classes])
        box.activated.connect(self._chosen)
        return box

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        assert isinstance(editor, QComboBox)
        editor.setCurrentIndex(index.data(Qt.ItemDataRole.EditRole))

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, QComboBox) and isinstance(model, PointsModel)
        if 0 <= editor.currentIndex() < len(model.dataset.target.classes):
            model.setData(index, editor.currentIndex())

    def _chosen(self) -> None:
        self.commitData.emit(self.sender())


class _Cells(TableView):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        enter = event.key() in ENTER
        if enter and self.state() != TableView.State.EditingState and self.currentIndex().isValid():
            self.edit(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def finish_typing(self) -> None:
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)
        self.abandon_typing()

    def abandon_typing(self) -> None:
        if editor := self.indexWidget(self.currentIndex()):
            self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)


class PointsTable(QDialog):
    def __init__(self, session: Session, parent: QWidget, save: Callable[[], object]) -> None:
        super().__init__(parent)
        self._session, self._save = session, save
        self.setWindowTitle("Points")
        self.model = PointsModel(session, self)
        tip = "Type a value, or press Enter to change one. An empty cell is a missing value"
        self.cells = _Cells("Points", tip, self.model)
        self.cells.setItemDelegateForColumn(CLASS_COLUMN, _ClassChooser(self))
        self.cells.horizontalHeader().setStretchLastSection(True)
        self.add_button = Button("Add Row", "Add a point, and type its values (Insert)", self.add)
        self.delete_button = Button(
            "Delete Rows", "Remove the selected points (Delete)", self.delete
        )
        self.count = label(look="muted")
        self.refusal = label(wrap=True)
        self.refusal.hide()
        buttons = row(self.add_button, self.delete_button, None, self.count)
        layout = column(self.cells, self.refusal, buttons, spacing=8)
        layout.setContentsMargins(10, 10, 10, 10)
        self.setLayout(layout)

        # The window's shortcuts do not reach a dialog.
        for keys, run in (
            ("Ctrl+Z", session.undo),
            ("Ctrl+Shift+Z", session.redo),
            ("Ctrl+Y", session.redo),
            ("Ctrl+S", self._finish_and_save),
            ("Insert", self.add),
            ("Del", self.delete),
            ("Backspace", self.delete),
        ):
            QShortcut(QKeySequence(keys), self).activated.connect(run)
        self.model.refused.connect(self._refuse)
        self.cells.selectionModel().selectionChanged.connect(self._enable)
        session.changed.connect(self._follow)
        self.resize(theme.current().px(380), max(parent.height() - 110, 300))
        self.move(parent.mapToGlobal(QPoint(parent.width() - self.width(), 50)))

    def add(self) -> None:
        """The new row has no values, so it stays out of training until they are typed."""
        self.cells.finish_typing()
        dataset, current = self.model.dataset, self.cells.currentIndex()
        if not dataset.target.classes:
            dataset = dataset.add_class()
        like = current.row() if current.isValid() else len(dataset) - 1
        point_class = int(dataset.target.y[like]) if len(dataset) else NO_LABEL
        if self._change(lambda: dataset.add([np.nan], [0], max(point_class, 0))):
            cell = self.model.index(
                len(dataset), min(self._session.experiment.features.columns) + 1
            )
            self.cells.setFocus()
            self.cells.setCurrentIndex(cell)
            self.cells.edit(cell)

    def delete(self) -> None:
        self.cells.finish_typing()
        # Ranges, because a list of a million selected rows would take seconds to make.
        selection = self.cells.selectionModel().selection()
        parts = [selection.at(k) for k in range(selection.count())]
        if parts:
            rows = np.concatenate([np.arange(part.top(), part.bottom() + 1) for part in parts])
            if self._change(lambda: self.model.dataset.remove(rows)):
                self._go_to(int(rows.min()), self.cells.currentIndex().column())

    def event(self, event: QEvent) -> bool:
        if belongs_to_text(event, self.focusWidget()):
            event.accept()
            return True
        return super().event(event)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._follow()
        self.cells.setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        self.cells.finish_typing()
        if not event.spontaneous():
            self.model.show(Dataset.blank())
        super().hideEvent(event)

    def _finish_and_save(self) -> None:
        self.cells.finish_typing()
        self._save()

    def _change(self, changed: Callable[[], Dataset]) -> bool:
        try:
            edits.change_points(self._session, changed())
        except BadInput as error:
            self._refuse(str(error))
            return False
        return True

    def _follow(self) -> None:
        old, new = self.model.dataset, self._session.experiment.dataset
        if new is old or self.isHidden():
            return
        if not self.model.committing:
            self.cells.abandon_typing()  # It was meant for other points.
        current, scrolled = self.cells.currentIndex(), self.cells.verticalScrollBar().value()
        place = current.row(), current.column()
        self.model.show(new)
        if (old.name, old.table.names) != (new.name, new.table.names) or not len(old):
            self.cells.fit_columns(least=76)
            self.cells.setColumnWidth(0, self.cells.columnWidth(0) + theme.current().px(28))
        elif len(old) != len(new):
            self._go_to(*place)
            self.cells.verticalScrollBar().setValue(scrolled)
        self.cells.viewport().update()
        self.count.setText(counted(len(new), "row"))
        self.refusal.hide()
        self._enable()

    def _go_to(self, at_row: int, at_column: int) -> None:
        last = self.model.rowCount() - 1
        self.cells.setCurrentIndex(self.model.index(min(at_row, last), max(at_column, 0)))

    def _enable(self) -> None:
        self.delete_button.setEnabled(self.cells.selectionModel().hasSelection())

    def _refuse(self, text: str) -> None:
        self.refusal.setText(short(text, 200))
        self.refusal.setStyleSheet(f"color: {theme.current().bad};")
        self.refusal.show()
        # The message takes its room from the table, perhaps that of the very row it names.
        QTimer.singleShot(0, self, lambda: self.cells.scrollTo(self.cells.currentIndex()))
