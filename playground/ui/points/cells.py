"""The grid of the table of points: its keys, and an editor for each kind of column."""

from PySide6.QtCore import QAbstractItemModel, QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QComboBox,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from playground.core.data.columns import CategoryColumn
from playground.ui.base import theme
from playground.ui.base.keys import ARROWS, ENTER, belongs_to_text
from playground.ui.base.shortcuts import types_a_character
from playground.ui.dialogs.table_view import Index, TableView
from playground.ui.points.table_model import PointsModel

_Key = Qt.Key
_COMMAND = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
_MOVES = (*ARROWS, _Key.Key_Home, _Key.Key_End, _Key.Key_PageUp, _Key.Key_PageDown)
_LONGEST_TEXT = 2**30


class _Editors(QStyledItemDelegate):
    """A category's level is chosen from a list, or typed."""

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        model = index.model()
        assert isinstance(model, PointsModel)
        column = model.column_at(index.column())
        if not isinstance(column, CategoryColumn):
            return QLineEdit(parent, maxLength=_LONGEST_TEXT)
        box = QComboBox(parent, editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        box.setAccessibleName(column.name)
        # Completing would turn a typed 1 into the level 10.
        box.setCompleter(None)  # type: ignore[arg-type]
        box.addItems(column.levels)
        box.activated.connect(self._chosen)
        return box

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        text = index.data(Qt.ItemDataRole.EditRole)
        if isinstance(editor, QComboBox):
            editor.setCurrentIndex(editor.findText(text))
        _field(editor).setText(text)
        _field(editor).selectAll()

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        model.setData(index, _field(editor).text())

    def _chosen(self) -> None:
        self.commitData.emit(self.sender())


def _field(editor: QWidget) -> QLineEdit:
    field = editor.lineEdit() if isinstance(editor, QComboBox) else editor
    assert isinstance(field, QLineEdit)
    return field


class Cells(TableView):
    add_wanted = Signal()
    delete_wanted = Signal()
    play_wanted = Signal()
    typing_ended = Signal()

    def __init__(self, model: PointsModel) -> None:
        tip = "Type a value, or press Enter to change one. An empty cell is a missing value"
        super().__init__("Points", tip, model)
        self.setItemDelegate(_Editors(self))
        header = self.horizontalHeader()
        header.setSectionsClickable(True)
        # A click on a heading sorts, and must not select a million cells as well.
        header.sectionPressed.disconnect()
        header.sectionEntered.disconnect()

    @property
    def typing(self) -> bool:
        return self.state() == TableView.State.EditingState

    def finish_typing(self) -> None:
        if editor := self.indexWidget(self.currentIndex()):
            self.commitData(editor)
        self.abandon_typing()

    def abandon_typing(self) -> None:
        if editor := self.indexWidget(self.currentIndex()):
            self.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)

    def fit_row_numbers(self, held_out: bool) -> None:
        """For the longest, wherever sorting may put it."""
        widest = "test  " * held_out + "0" * len(str(self.model().rowCount()))
        width = self.fontMetrics().horizontalAdvance(widest) + theme.current().px(16)
        self.verticalHeader().setFixedWidth(width)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        self.typing_ended.emit()

    def event(self, event: QEvent) -> bool:
        """Letters, digits and arrows are shortcuts in the rest of the window."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            editor = self.indexWidget(self.currentIndex())
            plain = not event.modifiers() & _COMMAND and not _is_function_key(event)
            copies = event.matches(QKeySequence.StandardKey.Copy)
            deletes = event.key() in (_Key.Key_Delete, _Key.Key_Backspace)
            own = plain or types_a_character(event) or copies or deletes or event.key() in _MOVES
            if own or (editor and belongs_to_text(event, _field(editor))):
                event.accept()
                return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, current = event.key(), self.currentIndex()
        if self.typing:
            super().keyPressEvent(event)
        elif key in ENTER and current.flags() & Qt.ItemFlag.ItemIsEditable:
            self.edit(current)
        elif key == _Key.Key_Insert:
            self.add_wanted.emit()
        elif key in (_Key.Key_Delete, _Key.Key_Backspace):
            self.delete_wanted.emit()
        elif key == _Key.Key_Space:
            self.play_wanted.emit()
        else:
            super().keyPressEvent(event)


def _is_function_key(event: QKeyEvent) -> bool:
    return _Key.Key_F1 <= event.key() <= _Key.Key_F35
