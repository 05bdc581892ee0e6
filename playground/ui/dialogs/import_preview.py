"""Shows how a table was read, before it takes the place of the points on screen."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt, QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPlainTextEdit, QWidget

from playground.core.data.dataset import Dataset
from playground.core.limits import BadInput
from playground.core.words import counted
from playground.files.names import quoted
from playground.files.tables.reading import Kind, Reading
from playground.session.session import Session
from playground.session.text.formatting import short
from playground.session.text.names import distinct_names
from playground.ui.base import theme
from playground.ui.base.controls import column, described, label, row, title_text
from playground.ui.base.screen_fit import resize_within_screen
from playground.ui.dialogs.import_choices import ImportChoices
from playground.ui.dialogs.preview_content import PreviewContent, read_for_preview
from playground.ui.dialogs.progress import ProgressBar
from playground.ui.dialogs.table_view import ROOT, Index, TableView, headings, level_text

_PROGRESS_DELAY_MS = 200


class _FirstRowsModel(QAbstractTableModel):
    """The cells as the file has them, under each column's name and kind."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._reading = Reading()
        self._headings: list[str] = []
        self._in_use: set[int | None] = set()

    def show(self, content: PreviewContent) -> None:
        self.beginResetModel()
        self._reading, self._in_use = content.reading, {*content.checked, content.reading.label}
        self._headings = headings([each.name for each in content.reading.columns])
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._reading.preview)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._reading.columns)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        cells, j = self._reading.preview[index.row()], index.column()
        if role == Qt.ItemDataRole.DisplayRole:
            return self._text(cells[j][:200], j) if j < len(cells) else ""
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignCenter
        if role == Qt.ItemDataRole.ForegroundRole and j not in self._in_use:
            return QColor(theme.current().muted)
        if role == Qt.ItemDataRole.BackgroundRole and j < len(cells):
            error = self._reading.columns[j].error
            if error and f"has {quoted(cells[j].strip())}" in error:
                return QColor(theme.current().mistake)
        if role == Qt.ItemDataRole.BackgroundRole and j == self._reading.label:
            return QColor(theme.current().track)
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal:
            return f"{self._headings[section]}\n({self._reading.columns[section].kind})"
        if role == Qt.ItemDataRole.DisplayRole:
            return str(self._reading.preview_numbers[section])
        return None

    def _text(self, cell: str, j: int) -> str:
        if self._reading.columns[j].kind is not Kind.CATEGORY:
            return short(cell, 40)
        return level_text(
            cell, tuple(cells[j][:200] for cells in self._reading.preview if j < len(cells))
        )


class ImportPreview(QDialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        source: Path | str,
        content: PreviewContent,
        chosen: Callable[[Dataset, tuple[int, ...]], object],
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session, self._source, self._chosen = session, source, chosen
        self.content: PreviewContent | None = content
        self._ready = self._reading_again = False
        name = title_text(short(source.name, 80)) if isinstance(source, Path) else ""
        self.setWindowTitle(f"Import {name or 'the Pasted Table'}")

        self.choices = ImportChoices(isinstance(source, str), content.choices, self._read_again)
        self._rows = _FirstRowsModel(self)
        self.cells = TableView("First rows", "The first rows, as the file has them", self._rows)
        self.summary = label(wrap=True)
        self.notes = described(QPlainTextEdit(readOnly=True), "Notes", "How the table was read")
        self.notes.setProperty("look", "muted")
        self.notes.setFrameShape(QPlainTextEdit.Shape.NoFrame)
        self.notes.document().setDocumentMargin(0)
        self.notes.setFixedHeight(theme.current().px(72))
        self.progress = ProgressBar()
        self._slow = QTimer(self, singleShot=True, interval=_PROGRESS_DELAY_MS)
        self._slow.timeout.connect(self._show_waiting)
        buttons = QDialogButtonBox()
        self.import_button = buttons.addButton("Import", QDialogButtonBox.ButtonRole.AcceptRole)
        self.cancel_button = buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole)
        described(self.import_button, "Import", "Show these points. Undo brings the old ones back")
        described(self.cancel_button, "Cancel", "Leave everything as it was")
        self.cancel_button.setAutoDefault(False)
        self.import_button.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)

        right = column(self.cells, self.summary, self.notes, spacing=8)
        bottom = row(self.progress, None, buttons, spacing=16)
        bottom.setStretchFactor(self.progress, 2)
        layout = column(row(self.choices, right, spacing=16), bottom, spacing=12)
        layout.setContentsMargins(16, 14, 16, 14)
        self.setLayout(layout)
        width = min(theme.current().px(960), max(parent.width() - 60, 700))
        resize_within_screen(self, width, 540)
        self._show(content)
        error = content.reading.error
        self.choices.boxes.get((error and error.choice) or "", self.import_button).setFocus()

    def accept(self) -> None:
        # A click on Import takes no focus, and what was typed must not be passed over.
        self.choices.missing.editingFinished.emit()
        content = self.content
        if self._ready and content and content.reading.dataset is not None:
            try:
                self._chosen(content.reading.dataset, content.features)
            except BadInput as error:
                self._show_error(str(error))
            else:
                super().accept()

    def done(self, result: int) -> None:
        if self._reading_again:
            self._session.jobs.cancel("preview")
        self._slow.stop()
        # The dialog may wait long for the collector, and must not hold the table until then.
        self.content, self._source, self._ready = None, "", False
        super().done(result)

    def _read_again(self) -> None:
        self._ready, self._reading_again = False, True
        self.progress.show_share(None)
        self._slow.start()
        task = read_for_preview(self._source, self.choices.choices, self.content)
        self._session.jobs.start(
            "preview", task, self._show, self.progress.show_share, self._show_failure
        )

    def _show_waiting(self) -> None:
        self.progress.show()
        self.import_button.setEnabled(False)

    def _stop_waiting(self) -> None:
        self._reading_again = False
        self._slow.stop()
        self.progress.hide()

    def _show(self, content: PreviewContent) -> None:
        self._stop_waiting()
        self.content, dataset = content, content.reading.dataset
        self.choices.show_content(content)
        self._rows.show(content)
        self.cells.fit_columns()
        self.notes.setPlainText(" ".join(content.reading.notes))
        if dataset is None or content.error:
            self._show_error(content.error)
        else:
            self._say(_summary(dataset, content), ready=True)

    def _show_failure(self, error: Exception) -> None:
        self._stop_waiting()
        self._show_error(str(error) if isinstance(error, BadInput) else "The table was not read.")
        if not isinstance(error, BadInput):
            self._session.report(error)

    def _show_error(self, text: str) -> None:
        self._say(text, ready=False)

    def _say(self, text: str, ready: bool) -> None:
        self._ready = ready
        self.summary.setText(text)
        self.summary.setStyleSheet("" if ready else f"color: {theme.current().bad};")
        self.import_button.setEnabled(ready)


def _summary(dataset: Dataset, content: PreviewContent) -> str:
    target, what = dataset.target, "a number"
    if target.classes:
        names = distinct_names(target.names, 24)
        sizes = [f"{name} ({n:,})" for name, n in zip(names, target.counts, strict=True)]
        shown = ", ".join(sizes[:5]) + (" and more" if len(sizes) > 5 else "")
        what = f"{counted(len(sizes), 'class', 'classes')}: {shown}"
    text = f"{counted(len(dataset), 'row')}. Predict {short(target.name, 40)} as {what}."
    if content.incomplete:
        text += f" Training leaves out {counted(content.incomplete, 'row')} for a missing value."
    if content.unlabeled:
        text += f" The model will predict {counted(content.unlabeled, 'row')} without a label."
    return text
