"""The weighted sum of a typed point, a term on each line."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtWidgets import QHeaderView

from playground.session.text.typed_point import Answer
from playground.ui.base import theme
from playground.ui.base.controls import tooltip
from playground.ui.dialogs.table_view import ROOT, Index, TableView

_Role = Qt.ItemDataRole
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_MEASURED_LINES = 12


class _Lines(QAbstractTableModel):
    answer: Answer | None = None

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() or self.answer is None else len(self.answer)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else 3

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if self.answer is None or not index.isValid():
            return None
        if role == _Role.TextAlignmentRole:
            return _RIGHT if index.column() else None
        if role == _Role.FontRole:
            return theme.current().font(theme.SMALL, self.answer.line(index.row()).strong)
        if role == _Role.ToolTipRole:
            return tooltip("  ".join(self.answer.line(index.row())[:3]))
        return self.answer.line(index.row())[index.column()] if role == _Role.DisplayRole else None


class SumTable(TableView):
    def __init__(self) -> None:
        self._lines = _Lines()
        super().__init__("Weighted sum", "Each weight times the point's value", self._lines)
        self._lines.setParent(self)
        self.setShowGrid(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSelectionMode(TableView.SelectionMode.NoSelection)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.verticalHeader().hide()
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def show_answer(self, answer: Answer | None) -> None:
        lines, count = self._lines, len(answer) if answer else 0
        if resized := count != lines.rowCount():
            lines.beginResetModel()
        lines.answer = answer
        if resized:
            lines.endResetModel()
        if answer:
            colors, top = theme.current(), max(self.rowAt(0), 0)
            shown = [answer.line(k) for k in range(top, min(top + _MEASURED_LINES, count))]
            for j, texts in ((1, [n.working for n in shown]), (2, [n.value for n in shown])):
                width = max(colors.width(text, bold=True) for text in texts) + colors.px(12)
                # Only ever wider, so that the columns hold still while training plays.
                self.setColumnWidth(j, max(round(width), 0 if resized else self.columnWidth(j)))
        self.viewport().update()
