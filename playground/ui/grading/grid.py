"""Students against exercises, with the totals of both."""

from collections import Counter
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
_ROLES = {_Role.DisplayRole, _Role.ToolTipRole, _Role.BackgroundRole, _Role.ForegroundRole}
_MARKS = {Status.DONE: "✓", Status.NOT_DONE: "✗", Status.UNANSWERED: "–", Status.UNCHECKED: "?"}
_NAME_LENGTH = 20


def marked(cell: Cell) -> str:
    return f"{_MARKS[cell.result.status]} {cell.status}" if cell.result else cell.status


class GridModel(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.book: Gradebook | None = None
        self._graded = 0  # The rows that are known to be whole.
        self._counts: Counter[int] = Counter()  # Of those, how many did each exercise.

    def show_book(self, book: Gradebook | None) -> None:
        self.beginResetModel()
        self.book, self._graded, self._counts = book, 0, Counter()
        self.endResetModel()

    def take_new_rows(self) -> None:
        """Only they are painted again, since the grading waits while the window paints."""
        assert self.book
        first, last = self._graded, self.columnCount() - 1
        for row in self.book.rows[first:]:
            if row.hand_in and len(row.cells) < last:
                break
            self._counts.update(
                k for k, c in enumerate(row.cells) if c.is_done or c.status == WRITTEN
            )
            self._graded += 1
        for k in range(first, self._graded):
            for j in range(last + 1):  # For a range of cells, a view would paint all that it shows.
                self.dataChanged.emit(self.index(k, j), self.index(k, j))
        if self._graded > first:
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, last)

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.book.rows) if self.book and not parent.isValid() else 0

    def columnCount(self, parent: Index = ROOT) -> int:
        return 1 + len(self.book.exercises) if self.book and not parent.isValid() else 0

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role not in _ROLES or not self.book:
            return None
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
        return f"Page {number}\n{self._counts[section - 1]:,} of {self.book.hand_in_count:,}"

    def _total(self, row: Row) -> str:
        assert self.book
        if not row.hand_in:
            return row.problem
        if len(row.cells) < len(self.book.exercises):
            return "…"
        total = f"{row.done} of {self.book.task_count}" if self.book.task_count else "–"
        return total + " *" * bool(row.problems)


def _name(row: Row) -> str:
    if row.namesake:
        return f"{short(row.student, _NAME_LENGTH - 4)} ({row.namesake})"
    return short(row.student or " ".join(row.file.split()), _NAME_LENGTH)
