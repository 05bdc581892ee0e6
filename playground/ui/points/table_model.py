"""The table's columns and the model's answers as a Qt table. Only the cells in sight take work."""

from functools import cache
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal
from PySide6.QtGui import QColor, QIcon

from playground.core.arrays import Ints
from playground.core.data.columns import CategoryColumn, Column, NumberColumn, Role, TextColumn
from playground.core.data.dataset import Dataset
from playground.core.limits import BadInput
from playground.core.locks import Lockable
from playground.files.predicted_columns import PREDICTION
from playground.session import edits
from playground.session.cell_edits import with_cell
from playground.session.row_results import NOTE, Key, Results, RowResults
from playground.session.session import Session
from playground.session.text.formatting import amount, probability, short
from playground.ui.base import theme
from playground.ui.base.appearance import marker_icon
from playground.ui.base.controls import tooltip
from playground.ui.dialogs.table_view import ROOT, Index, headings, level_text

_Role = Qt.ItemDataRole
_READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _READ_ONLY | Qt.ItemFlag.ItemIsEditable
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_BLOCK = 64  # Results are worked out for this many lines at a time.
_KEPT_BLOCKS = 16
_FEW_ANSWERS = 3


def column_keys(dataset: Dataset, answers: list[str], trained: tuple[int, ...] = ()) -> list[Key]:
    """The label beside its prediction. A score for each of several classes goes after the data.

    Row ids end the data, since the rows are numbered already and the features need the room.
    Text that is trained on comes right after the prediction, which means little without it.
    """
    texts = [j for j in trained if isinstance(dataset.table[j], TextColumn)]
    data = [j for j in range(len(dataset.table.columns)) if j not in (dataset.label, *texts)]
    data.sort(key=lambda j: dataset.table[j].role is Role.ID)
    rest = [name for name in answers if name != PREDICTION]
    middle: list[Key] = [*rest[::-1], *data] if len(answers) <= _FEW_ANSWERS else [*data, *rest]
    return [dataset.label, PREDICTION, *texts, *middle, NOTE]


def reading_keys(dataset: Dataset, answers: list[str], trained: tuple[int, ...]) -> list[Key]:
    """For a table in the plot's place: each row reads from its features to its prediction."""
    rest = [name for name in reversed(answers) if name != PREDICTION]
    return [*trained, *rest, PREDICTION, dataset.label]


class PointsModel(QAbstractTableModel):
    """A line of the view shows a row of the data. They differ when the table is sorted.

    Every change goes to the session as one undoable edit, and comes back through `show`.
    """

    refused = Signal(str)

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self.dataset = Dataset.blank()
        self.keys: list[Key] = []
        self.order: Ints | None = None
        self.sorted_by: tuple[Key | None, bool] = None, False  # The column, and if it descends.
        self.results: Results | None = None
        self.committing = False  # The change under way is the table's own.
        self._headings: list[str] = []
        self._blocks: dict[int, RowResults] = {}
        self._marks_held_out = False

    def show(self, dataset: Dataset, keys: list[Key], results: Results | None) -> None:
        """`results` must be those of this very `dataset`."""
        assert results is None or results.dataset is dataset
        old = self.dataset
        renamed = (keys, dataset.table.names) != (self.keys, old.table.names)
        if reshaped := renamed or len(dataset) != len(old):
            self.beginResetModel()
        if self.order is not None and len(dataset) != len(old):
            added = np.arange(len(old), len(dataset), dtype=self.order.dtype)
            self.order = np.append(self.order[self.order < len(dataset)], added)
        self.dataset, self.keys, self.results, self._blocks = dataset, keys, results, {}
        if renamed:
            self._headings = headings([self._name(key) for key in keys])
        if reshaped:
            self.endResetModel()
        if results and self._marks_held_out != bool(len(results.problem.test)):
            self._marks_held_out = not self._marks_held_out
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, 0)

    def show_order(self, order: Ints | None) -> None:
        self.order, self._blocks = order, {}

    def rows_at(self, lines: Ints) -> Ints:
        return lines if self.order is None else self.order[lines]

    def row_at(self, line: int) -> int:
        return line if self.order is None else int(self.order[line])

    def line_of(self, row: int) -> int:
        return row if self.order is None else int((self.order == row).argmax())

    def note(self, line: int) -> str:
        results = self._results_near(line)
        return results.columns[NOTE].text(line % _BLOCK) if results else ""

    def column_at(self, section: int) -> Column | None:
        key = self.keys[section]
        return self.dataset.table[key] if isinstance(key, int) else None

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.dataset)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.keys)

    def flags(self, index: Index) -> Qt.ItemFlag:
        is_data = index.isValid() and self.column_at(index.column())
        return _EDITABLE if is_data and not self.lock_on(index) else _READ_ONLY

    def lock_on(self, index: Index) -> str:
        """Why the page keeps this cell as it is, if it does. A "?" point may move."""
        locks = self._session.locks
        if not (locks.holds_points and index.isValid() and self.column_at(index.column())):
            return ""
        known = self.dataset.target.known[self.row_at(index.row())]
        if self.keys[index.column()] == self.dataset.label:
            return locks.reason(Lockable.LABELS if known else Lockable.POINTS)
        return locks.reason(Lockable.POINTS) if known else ""

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Vertical:
            if role != _Role.DisplayRole or section >= len(self.dataset):
                return None
            results = self._results_near(section) if self._marks_held_out else None
            held_out = results and results.held_out[section % _BLOCK]
            return f"{'test  ' if held_out else ''}{self.row_at(section) + 1}"
        if role == _Role.ToolTipRole:
            return tooltip(f"{short(self._name(self.keys[section]), 300)}: click to sort")
        if role != _Role.DisplayRole:
            return None
        key, descending = self.sorted_by
        return self._headings[section] + (" ↓" if descending else " ↑") * (
            key == self.keys[section]
        )

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        line, key = index.row(), self.keys[index.column()]
        if role in (_Role.FontRole, _Role.CheckStateRole):
            return None
        results, at = self._results_near(line), line % _BLOCK
        if role == _Role.ForegroundRole:
            return _color(theme.current().muted) if results and results.left_out[at] else None
        if role == _Role.BackgroundRole:
            if key == PREDICTION and results and results.wrong[at]:
                return _color(theme.current().mistake)
            return _color(theme.current().panel) if isinstance(key, str) else None
        if role == _Role.ToolTipRole and (reason := self.lock_on(index)):
            return tooltip(reason)
        if isinstance(key, int):
            return self._cell(key, self.dataset.table[key], self.row_at(line), role)
        if key == PREDICTION and results and results.left_out[at] and role == _Role.DisplayRole:
            return "left out"
        if role == _Role.ToolTipRole:
            return tooltip(note) if (note := self.note(line)) else None
        if results and key in results.columns:
            return self._cell(key, results.columns[key], at, role)
        return "" if role == _Role.DisplayRole else None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        """Takes the text of a cell."""
        if not index.isValid() or not isinstance(key := self.keys[index.column()], int):
            return False
        dataset, row = self.dataset, self.row_at(index.row())
        try:
            if (changed := with_cell(dataset, row, key, value)) is dataset:
                return False
            self.committing = True
            edits.change_points(self._session, changed)
        except BadInput as error:
            self.refused.emit(f"Row {row + 1} is unchanged. {error}")
            return False
        finally:
            self.committing = False
        return True

    def _name(self, key: Key) -> str:
        return self.dataset.table.names[key] if isinstance(key, int) else key

    def _results_near(self, line: int) -> RowResults | None:
        block = line // _BLOCK
        if self.results and block not in self._blocks:
            if len(self._blocks) >= _KEPT_BLOCKS:
                self._blocks.clear()
            lines = np.arange(block * _BLOCK, min((block + 1) * _BLOCK, len(self.dataset)))
            self._blocks[block] = self.results.of(self.rows_at(lines))
        return self._blocks.get(block)

    def _cell(self, key: Key, column: Column, row: int, role: int) -> Any:
        is_number = isinstance(column, NumberColumn)
        if role == _Role.TextAlignmentRole:
            return _RIGHT if is_number else None
        text = column.text(row)
        if role == _Role.EditRole:
            return text
        if role == _Role.ToolTipRole:
            return tooltip(short(text, 600)) if text and not is_number else None
        if role == _Role.DecorationRole:
            is_class = key in (self.dataset.label, PREDICTION) and isinstance(
                column, CategoryColumn
            )
            return self._marker(text) if is_class and text else None
        if role != _Role.DisplayRole:
            return None
        if isinstance(key, str) and is_number and text:
            value = float(column.cells[row])
            is_chance = self.results and key in self.results.probability_names
            return probability(value) if is_chance else amount(value, 4)
        if isinstance(column, CategoryColumn) and text:
            return level_text(text, column.levels)
        return short(text, 200) or ("?" if key == self.dataset.label else "")

    def _marker(self, name: str) -> QIcon:
        target = self.dataset.target
        point_class = target.classes[target.names.index(name)]
        # PySide never frees an image that `data` returns, so each repaint would leak a new one.
        return marker_icon(point_class.style, point_class.hidden)


@cache
def _color(name: str) -> QColor:
    return QColor(name)
