"""A table view in the theme's look, whose work does not grow with the number of rows."""

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtWidgets import QHeaderView, QTableView

from playground.session.text.formatting import short
from playground.ui.base import theme
from playground.ui.base.controls import described

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_MEASURED_COLUMNS, _MEASURED_ROWS = 30, 12


def heading(name: str) -> str:
    """A column's name on at most two short lines, since numbers need little width."""
    name = short(name, 32)
    gaps = [k for k, letter in enumerate(name) if letter in " _"]
    if len(name) <= 10 or not gaps:
        return name
    cut = min(gaps, key=lambda k: abs(2 * k - len(name))) + 1
    return f"{name[:cut].rstrip()}\n{name[cut:]}"


class TableView(QTableView):
    def __init__(self, name: str, tip: str, model: QAbstractTableModel) -> None:
        super().__init__()
        described(self, name, tip).setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setModel(model)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultAlignment(
            Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        )
        self.verticalHeader().setHighlightSections(False)
        header = self.horizontalHeader()
        header.setSectionsClickable(False)
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom)
        # To paint itself, a header would ask of every selected row whether it can be selected.
        header.setSelectionModel(QItemSelectionModel(model, self))
        self._fit_theme()

    def fit_columns(self, least: int = 64) -> None:
        """Size the first columns by their first rows."""
        model, metrics, px = self.model(), self.fontMetrics(), theme.current().px
        rows = range(min(model.rowCount(), _MEASURED_ROWS))
        for j in range(min(model.columnCount(), _MEASURED_COLUMNS)):
            texts = model.headerData(j, Qt.Orientation.Horizontal).split("\n")
            texts += [model.data(model.index(i, j)) for i in rows]
            width = max(map(metrics.horizontalAdvance, texts)) + px(16)
            self.setColumnWidth(j, min(max(width, px(least)), px(240)))

    def keyboardSearch(self, search: str) -> None:
        """Typing does not search: that would read every row."""

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._fit_theme()
        super().changeEvent(event)

    def _fit_theme(self) -> None:
        self.verticalHeader().setDefaultSectionSize(theme.current().px(28))
