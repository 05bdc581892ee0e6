"""The points on screen as a Qt table: the class, then a column for each feature."""

import math
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal

from playground.core.data.dataset import Dataset
from playground.core.data.target import NO_LABEL
from playground.core.limits import BadInput
from playground.core.words import exact
from playground.session import edits
from playground.session.session import Session
from playground.session.text.formatting import short
from playground.session.text.typed_numbers import parse_number
from playground.ui.base.appearance import marker_icon
from playground.ui.dialogs.table_view import ROOT, Index, heading

CLASS_COLUMN = 0
_Role = Qt.ItemDataRole
_EDITABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class PointsModel(QAbstractTableModel):
    """Every change goes to the session as one undoable edit, and comes back through `show`."""

    refused = Signal(str)

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self.dataset = Dataset.blank()
        self.committing = False  # The change under way is the table's own.

    def show(self, dataset: Dataset) -> None:
        old = self.dataset
        if (len(old), old.table.names) != (len(dataset), dataset.table.names):
            self.beginResetModel()
            self.dataset = dataset
            self.endResetModel()
        else:
            self.dataset = dataset

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.dataset)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.dataset.table.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _EDITABLE

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        if role != _Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return str(section + 1)
        return (
            "Class" if section == CLASS_COLUMN else heading(self.dataset.table.names[section - 1])
        )

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        if index.column() == CLASS_COLUMN:
            return self._class_data(int(self.dataset.target.y[index.row()]), role)
        if role in (_Role.DisplayRole, _Role.EditRole):
            return self.dataset.table[index.column() - 1].text(index.row())
        return _RIGHT if role == _Role.TextAlignmentRole else None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        """Takes the index of a class, or the text of a number; no text means a missing value."""
        dataset, row = self.dataset, index.row()
        if not index.isValid() or value == self.data(index, _Role.EditRole):
            return False
        try:
            if index.column() == CLASS_COLUMN:
                changed = dataset.relabel(row, value)
            else:
                number = parse_number(value) if value.strip() else math.nan
                if exact(number) == self.data(index):
                    return False
                changed = dataset.move(row, [index.column() - 1], [number])
            self.committing = True
            edits.change_points(self._session, changed)
        except BadInput as error:
            self.refused.emit(f"Row {row + 1} is unchanged. {error}")
            return False
        finally:
            self.committing = False
        return True

    def _class_data(self, label: int, role: int) -> Any:
        if role == _Role.EditRole:
            return label
        if label == NO_LABEL:
            return "" if role == _Role.DisplayRole else None
        point_class = self.dataset.target.classes[label]
        if role == _Role.DisplayRole:
            return short(point_class.name, 60) + " (hidden)" * point_class.hidden
        if role == _Role.DecorationRole:
            # PySide never frees an image that is returned here, so each repaint would leak them.
            return marker_icon(point_class.style)
        return None
