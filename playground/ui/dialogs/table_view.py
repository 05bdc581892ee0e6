"""A table view in the theme's look, whose work does not grow with the number of rows."""

from collections.abc import Sequence

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtWidgets import QHeaderView, QTableView

from playground.session.text.names import distinct_names, shortened
from playground.ui.base import theme
from playground.ui.base.controls import described

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
_MEASURED_COLUMNS, _MEASURED_ROWS = 30, 12
_HEADING_LENGTH, _LEVEL_LENGTH = 32, 20


def headings(names: Sequence[str]) -> list[str]:
    return [_wrapped(name) for name in distinct_names(names, _HEADING_LENGTH)]


def level_text(level: str, among: tuple[str, ...]) -> str:
    """A category's value, short enough for a cell."""
    return shortened(level, among, _LEVEL_LENGTH)


def _wrapped(name: str) -> str:
    """A column's name on at most two short lines, since numbers need little width."""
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
        """Size each column by its heading, and the first ones by their first rows too."""
        model, advance, px = self.model(), self.fontMetrics().horizontalAdvance, theme.current().px
        for j in range(model.columnCount()):
            rows = range(min(model.rowCount(), _MEASURED_ROWS) if j < _MEASURED_COLUMNS else 0)
            cells = max((advance(model.data(model.index(i, j))) for i in rows), default=px(least))
            lines = model.headerData(j, Qt.Orientation.Horizontal).split("\n")
            width = max(min(cells, px(224)), *map(advance, lines)) + px(16)
            self.setColumnWidth(j, max(width, px(least)))

    def keyboardSearch(self, search: str) -> None:
        """Typing does not search: that would read every row."""

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._fit_theme()
        super().changeEvent(event)

    def _fit_theme(self) -> None:
        self.verticalHeader().setDefaultSectionSize(theme.current().px(28))
