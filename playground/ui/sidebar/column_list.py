"""A list of a table's columns to choose from, with a search field when there are many."""

import html
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, cast

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from playground.session.text.names import shortened
from playground.ui.base import theme
from playground.ui.base.controls import column, described
from playground.ui.base.keys import ENTER

_ROW_HEIGHT, _MOST_ROWS = 25, 12
_CHECK_WIDTH, _GAP = 30, 8
_Index = QModelIndex | QPersistentModelIndex


@dataclass(frozen=True)
class Entry:
    name: str
    choose: Callable[[], object] | None = None  # None cannot be chosen.
    note: str = ""
    is_heading: bool = False


class _Painter(QStyledItemDelegate):
    """Only the rows in sight are shortened, so a thousand columns open at once."""

    def __init__(self, owner: "ColumnList") -> None:
        super().__init__(owner)
        self._owner = owner

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(0, _ROW_HEIGHT)

    def initStyleOption(self, option: QStyleOptionViewItem, index: _Index) -> None:
        super().initStyleOption(option, index)
        cast(Any, option).text = ""  # PySide's stubs lack the fields of an option.

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        entry, colors = self._owner.entries[index.row()], theme.current()
        view, rect = self._owner.list, cast(Any, option).rect
        if view.hasFocus() and index.row() == view.currentRow():
            painter.fillRect(rect, QColor(colors.track))
        super().paint(painter, option, index)
        area = rect.adjusted(4 if entry.is_heading else _CHECK_WIDTH, 0, -_GAP, 0)
        room = area.width() - (colors.width(entry.note) + _GAP if entry.note else 0)
        painter.save()
        painter.setFont(colors.font(theme.SMALL, bold=entry.is_heading))
        painter.setPen(QColor(colors.ink if entry.choose else colors.muted))
        name = shortened(entry.name, self._owner.names, room, colors.width)
        painter.drawText(area, Qt.AlignmentFlag.AlignVCenter, name)
        painter.setPen(QColor(colors.muted))
        right = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight
        painter.drawText(area, right, entry.note)
        painter.restore()


class _List(QListWidget):
    """A click anywhere in a row, Space or Enter chooses it. The session decides what is checked."""

    def __init__(self, chosen: Callable[[int], object]) -> None:
        super().__init__()
        self._chosen = chosen
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setUniformItemSizes(True)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (clicked := self.indexAt(event.position().toPoint())).isValid():
            self._chosen(clicked.row())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Space, *ENTER):
            super().keyPressEvent(event)
        elif self.currentRow() >= 0 and not self.isRowHidden(self.currentRow()):
            self._chosen(self.currentRow())


class ColumnList(QWidget):
    def __init__(self, name: str, tip: str, look: str = "") -> None:
        super().__init__()
        self.entries: Sequence[Entry] = ()
        self.names: tuple[str, ...] = ()
        self._checked: set[int] = set()
        self.search = described(QLineEdit(), "Search", "Show the columns with this in their name")
        self.search.setPlaceholderText("Search the columns")
        self.search.textChanged.connect(self._filter)
        self.search.installEventFilter(self)
        self.list = described(_List(self._choose), name, tip, look)
        self.list.setItemDelegate(_Painter(self))
        self.setLayout(column(self.search, self.list))

    def show_entries(self, entries: Sequence[Entry], names: tuple[str, ...]) -> None:
        """`names` are those that a shortened one must not be mistaken for."""
        self.list.clear()
        self.entries, self.names, self._checked = entries, names, set()
        for entry in entries:
            item = QListWidgetItem(", ".join(filter(None, [entry.name, entry.note])), self.list)
            item.setFlags(Qt.ItemFlag.ItemIsEnabled if entry.choose else Qt.ItemFlag.NoItemFlags)
            item.setToolTip(f"<p>{html.escape(entry.name[:400])}</p>")
            if entry.choose:
                item.setCheckState(Qt.CheckState.Unchecked)
        self.list.setFixedHeight(min(len(entries), _MOST_ROWS) * _ROW_HEIGHT + 4)
        self.search.setVisible(len(entries) > _MOST_ROWS)
        self.search.clear()

    def show_checked(self, rows: Collection[int]) -> None:
        for row in self._checked.symmetric_difference(rows):
            state = Qt.CheckState.Checked if row in rows else Qt.CheckState.Unchecked
            self.list.item(row).setCheckState(state)
        self._checked = set(rows)

    def begin(self) -> None:
        """Ready for typing, with the first checked row in sight."""
        self.search.clear()
        self.list.setCurrentRow(min(self._checked, default=0))
        if not self.search.isHidden():
            self.search.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """In the search field, Enter chooses the first match and Down goes to it."""
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        if event.key() == Qt.Key.Key_Down:
            self.list.setFocus()
        elif event.key() in ENTER and self.search.text():
            self.list.keyPressEvent(event)
        else:
            return False
        return True

    def _choose(self, row: int) -> None:
        if choose := self.entries[row].choose:
            choose()

    def _filter(self, text: str) -> None:
        words, matches = text.casefold().split(), []
        for row, entry in enumerate(self.entries):
            found = all(word in entry.name.casefold() for word in words)
            self.list.setRowHidden(row, not (found or entry.is_heading))
            if found and entry.choose:
                matches.append(row)
        exact = (row for row in matches if self.entries[row].name.casefold() == text.casefold())
        self.list.setCurrentRow(next(exact, matches[0] if matches else -1))
