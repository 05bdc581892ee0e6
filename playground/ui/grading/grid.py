"""Students against exercises, with the totals of both."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QColor

from playground.session.exercises.checking import Status
from playground.session.exercises.grading import Gradebook, Row
from playground.session.exercises.grading_work import WRITTEN, Cell
from playground.session.text.formatting import short
from playground.ui.base import theme
from playground.ui.base.controls import tooltip
from playground.ui.dialogs.table_view import ROOT, Index

TOTAL = 0  # The column ahead of the exercises.
_Role = Qt.ItemDataRole
_MARKS = {Status.DONE: "✓", Status.NOT_DONE: "✗", Status.UNANSWERED: "–", Status.UNCHECKED: "?"}
_NAME_LENGTH = 24


def marked(cell: Cell) -> str:
    return f"{_MARKS[cell.result.status]} {cell.status}" if cell.result else cell.status


class GridModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.book: Gradebook | None = None

    def show_book(self, book: Gradebook | None) -> None:
        self.beginResetModel()
        self.book = book
        self.endResetModel()

    def take_new_cells(self) -> None:
        last = self.columnCount() - 1
        self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, last))
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, last)

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.book.rows) if self.book and not parent.isValid() else 0

    def columnCount(self, parent: Index = ROOT) -> int:
        return 1 + len(self.book.exercises) if self.book and not parent.isValid() else 0

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        assert self.book
        row, column = self.book.rows[index.row()], index.column()
        cell = None if column == TOTAL else row.cell(column - 1)
        if role == _Role.DisplayRole:
            if column == TOTAL:
                return self._total(row)
            return marked(cell) + " *" * bool(cell.note) if cell else "…" * bool(row.hand_in)
        if role == _Role.ToolTipRole:
            text = cell.finding if cell else row.problem
            return tooltip(text) if text else None
        if role == _Role.BackgroundRole and cell and cell.status == Status.NOT_DONE:
            return theme.faded(theme.current().mistake, 0.45)
        if role == _Role.ForegroundRole:
            quiet = not row.hand_in or (cell and cell.status == Status.UNANSWERED)
            return QColor(theme.current().muted) if quiet else None
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        if not self.book or role not in (_Role.DisplayRole, _Role.ToolTipRole):
            return None
        if orientation == Qt.Orientation.Vertical:
            row = self.book.rows[section]
            return _name(row) if role == _Role.DisplayRole else tooltip(row.file)
        if section == TOTAL:
            return "Tasks\ndone" if role == _Role.DisplayRole else None
        number, page = self.book.exercises[section - 1]
        if role == _Role.ToolTipRole:
            return tooltip(page.title) if page.title else None
        cells = filter(None, (row.cell(section - 1) for row in self.book.rows))
        count = sum(cell.status in (Status.DONE, WRITTEN) for cell in cells)
        return f"Page {number}\n{count:,} of {self.book.hand_in_count:,}"

    def _total(self, row: Row) -> str:
        assert self.book
        if not row.hand_in:
            return row.problem
        if len(row.cells) < len(self.book.exercises):
            return "…"
        total = f"{row.done} of {self.book.task_count}" if self.book.task_count else "–"
        return total + " *" * bool(row.problems)


def _name(row: Row) -> str:
    """Where the student's name does not tell, the file does."""
    if row.student and not row.shares_name:
        return short(row.student, _NAME_LENGTH)
    file = " ".join(row.file.split())
    return f"{short(row.student, 12)} · {short(file, 12)}" if row.student else short(file, 24)
