"""The grid of grades, which fills in from a worker, beside the cell that is chosen."""

from pathlib import Path

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QSplitter, QTableView, QWidget

from playground.core.limits import BadInput
from playground.core.task import finish
from playground.core.words import counted
from playground.files.atomic import write_failure
from playground.files.file_names import file_named
from playground.session.background.worker import Job, Worker, workers_held
from playground.session.exercises.grading import Gradebook, read_gradebook
from playground.session.exercises.grading_table import write_csv
from playground.session.text.formatting import short
from playground.ui.base import theme
from playground.ui.base.controls import Button, Line, column, label, row, title_text
from playground.ui.base.screen_fit import resize_within_screen
from playground.ui.dialogs.file_dialogs import ask_to_write
from playground.ui.dialogs.table_view import TableView
from playground.ui.grading.cell_pane import CellPane
from playground.ui.grading.grid import TOTAL, GridModel

_KIND = "grading"
_POLL_MS = 200
_TOTAL_WIDTH, _CELL_WIDTH = 70, 106


class GradesWindow(QWidget):
    work_wanted = Signal(object, str)  # A student's scene, and a name for it.
    other_files_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._lesson = self._folder = Path()
        self._worker = Worker("grading", (_KIND,))
        self._job: Job | None = None
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._poll)
        self.model = GridModel()
        self.model.setParent(self)
        tip = "Arrow keys move between cells, and Enter opens one in the main window"
        self.grid = TableView("Students against exercises", tip, self.model)
        self.grid.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.grid.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.grid.verticalHeader().setDefaultAlignment(
            Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        )
        self.pane = CellPane(self.work_wanted.emit)
        self.grid.selectionModel().currentChanged.connect(self._show_current)
        self.grid.doubleClicked.connect(self.pane.open_work)
        self.heading, self.status = Line("title"), label(look="muted", wrap=True)
        self.again_button = Button(
            "Grade Again", "Read the lesson and the folder anew", self._start
        )
        tip = "Choose another teacher’s copy and folder"
        self.other_button = Button("Other Files…", tip, self.other_files_wanted.emit)
        self.save_button = Button("Save as CSV…", "The table for a spreadsheet", self.save_as)
        self._lay_out()
        QShortcut(QKeySequence.StandardKey.Save, self, self.save_button.click)
        QShortcut(QKeySequence("Ctrl+W"), self, self.close)
        for key in ("Return", "Enter"):
            enter = QShortcut(QKeySequence(key), self.grid, self.pane.open_work)
            enter.setContext(Qt.ShortcutContext.WidgetShortcut)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def grade(self, lesson: Path, folder: Path) -> None:
        self._lesson, self._folder = lesson, folder
        self._start()

    def save_as(self) -> None:
        """Not in the folder of hand-ins, where the table would be taken for a stray file."""
        assert self.model.book
        suggestion = file_named(
            f"{self.model.book.lesson.title} grades", ".csv", self._folder.parent
        )
        ask_to_write(self, "Save as CSV", {".csv": "CSV table"}, suggestion, self.save_to)

    def save_to(self, path: Path) -> None:
        assert self.model.book
        try:
            finish(write_csv(self.model.book, path))
        except OSError as error:
            self._say(str(write_failure(path, error)), "strong")
        else:
            self._say(f"Saved {path.name}.")

    def shut_down(self) -> None:
        self.close()
        self._worker.stop()
        self.pane.preview.shut_down()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.UpdateRequest:
            with workers_held():
                return super().event(event)
        return super().event(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._stop()
        self._show_book(None)

    def _lay_out(self) -> None:
        parts = QSplitter(childrenCollapsible=False, handleWidth=14)
        for part in (self.grid, self.pane):
            parts.addWidget(part)
        parts.setSizes([690, 420])
        top = row(self.heading, self.other_button, self.again_button, self.save_button)
        top.setStretchFactor(self.heading, 1)
        layout = column(top, parts, self.status, spacing=8)
        layout.setStretchFactor(parts, 1)
        layout.setContentsMargins(14, 10, 14, 8)
        self.setLayout(layout)
        resize_within_screen(self, 1200, 640)
        self.grid.setFocus()

    def _start(self) -> None:
        self._show_book(None)
        self.heading.setText(self._lesson.name)
        self.setWindowTitle(f"Grades: {title_text(short(self._folder.name, 60))}")
        self._job = self._worker.submit(_KIND, read_gradebook(self._lesson, [self._folder]))
        self._say("Reading the hand-ins…")
        self._timer.start()

    def _stop(self) -> None:
        self._worker.cancel(_KIND)
        self._timer.stop()
        self._job = None

    def _poll(self) -> None:
        job, book = self._job, self.model.book
        assert job
        done = job.done  # Read first, so that no cell can come after the last look.
        if book:
            self.model.take_new_rows()
            self._show_current()
            self._say(_summary(book) if done else f"Grading… {job.progress or 0:.0%}")
        if not done:
            return
        self._stop()
        if job.error:
            known = isinstance(job.error, BadInput)
            self._say(str(job.error) if known else f"Grading failed ({job.error!r}).", "title")
        elif book:
            self.save_button.setEnabled(True)
        else:
            self._show_book(job.result)
            self._job = self._worker.submit(_KIND, job.result.grade())
            self._timer.start()

    def _show_book(self, book: Gradebook | None) -> None:
        self.save_button.setEnabled(False)
        self.grid.clearSpans()
        self.model.show_book(book)
        self.pane.clear()
        if not book:
            return
        self.heading.setText(book.lesson.title or self._lesson.name)
        columns, px = self.model.columnCount(), theme.current().px
        for j in range(columns):
            self.grid.setColumnWidth(j, px(_TOTAL_WIDTH if j == TOTAL else _CELL_WIDTH))
        for k in (k for k, each in enumerate(book.rows) if not each.hand_in):
            self.grid.setSpan(k, TOTAL, 1, columns)
        self.grid.setCurrentIndex(self.model.index(0, 1 if book.hand_in_count else TOTAL))

    def _show_current(self) -> None:
        book, index = self.model.book, self.grid.currentIndex()
        if not (book and index.isValid()):
            return
        shown, k = book.rows[index.row()], index.column() - 1
        if shown.hand_in and index.column() != TOTAL:
            self.pane.show_cell(shown, *book.exercises[k], shown.cell(k))
        else:
            self.pane.show_file(shown)

    def _say(self, text: str, look: str = "muted") -> None:
        self.status.setText(text)
        if look != self.status.property("look"):
            self.status.setProperty("look", look)
            self.status.style().polish(self.status)


def _summary(book: Gradebook) -> str:
    sentences = [f"{counted(book.hand_in_count, 'hand-in')} graded."]
    if others := len(book.rows) - book.hand_in_count:
        sentences.append(f"{counted(others, 'file')} could not be graded: see the last rows.")
    if any(r.problems or any(cell.note for cell in r.cells) for r in book.rows if r.hand_in):
        sentences.append("A cell with * has a note.")
    return " ".join([*sentences, book.note]).strip()
