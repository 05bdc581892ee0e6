"""What one cell of the grid stands for: the task, the finding, the words and the plot."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QSplitter, QTextEdit, QWidget

from playground.core.scene import Scene
from playground.files.lessons.lesson import Page
from playground.session.exercises.checking import instruction
from playground.session.exercises.grading import Row
from playground.session.exercises.grading_work import Cell
from playground.session.text.formatting import short
from playground.ui.base.controls import Button, Line, column, row
from playground.ui.grading.grid import marked
from playground.ui.grading.preview import Preview

_Paragraph = tuple[str, str]  # A bold lead, and what follows it.


class CellPane(QWidget):
    def __init__(self, opened: Callable[[Scene, str], object]) -> None:
        super().__init__()
        self._opened, self._name = opened, ""
        self._shown: tuple[object, ...] = ()
        self.heading = Line("title")
        self.text = QTextEdit(readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("The task and the student’s answer")
        self.text.document().setDocumentMargin(5)
        self.preview = Preview()
        tip = "Look closer at a copy of this work. Undo there brings your own work back"
        self.open_button = Button("Open in Main Window", tip, self.open_work)
        parts = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        for stretch, part in ((1, self.text), (2, self.preview)):
            parts.addWidget(part)
            parts.setStretchFactor(parts.indexOf(part), stretch)
        parts.setSizes([140, 300])
        top = row(self.heading, self.open_button)
        top.setStretchFactor(self.heading, 1)
        self.setLayout(column(top, parts))
        self.clear()

    def clear(self) -> None:
        self._show("", [], None)

    def show_file(self, shown: Row) -> None:
        paragraphs = [("File", shown.file), *(("", problem) for problem in shown.problems)]
        self._show(shown.student or shown.file, paragraphs, None)

    def show_cell(self, shown: Row, number: int, page: Page, cell: Cell | None) -> None:
        self._name = f"{short(shown.student or shown.file, 40)}, page {number}"
        paragraphs = _paragraphs(page, cell) + [("File", shown.file)] * bool(shown.namesake)
        self._show(self._name, paragraphs, cell.scene if cell else None)

    def open_work(self) -> None:
        if self.preview.scene:
            self._opened(self.preview.scene, self._name)

    def _show(self, heading: str, paragraphs: list[_Paragraph], scene: Scene | None) -> None:
        self.preview.show_scene(scene)
        self.open_button.setEnabled(scene is not None)
        if (heading, paragraphs) == self._shown:  # The teacher may be scrolling through it.
            return
        self._shown = heading, paragraphs
        self.heading.setText(heading)
        self.text.clear()
        cursor, plain, bold = self.text.textCursor(), QTextCharFormat(), QTextCharFormat()
        bold.setFontWeight(QFont.Weight.DemiBold)
        spaced = cursor.blockFormat()
        spaced.setTopMargin(5)
        for k, (lead, text) in enumerate(paragraphs):
            if k:
                cursor.insertBlock(spaced)
            cursor.insertText(lead + ": " * bool(lead and text), bold)
            cursor.insertText(text, plain)
        self.text.moveCursor(QTextCursor.MoveOperation.Start)


def _paragraphs(page: Page, cell: Cell | None) -> list[_Paragraph]:
    assert page.exercise
    paragraphs = []
    if page.check or page.question.strip():
        task = page.plain(page.question) or instruction(page)
        paragraphs.append(("Practice" if page.exercise.practice else "Task", task))
    if not cell:
        return [*paragraphs, ("", "Still checking…")]
    if cell.result or cell.note:
        paragraphs.append((marked(cell), cell.finding and f"{cell.finding}."))
    if page.exercise.written:
        paragraphs.append(("Question", page.plain(page.exercise.written)))
        words = cell.work.words.strip()
        paragraphs.append(("Answer", words) if words else ("No written answer", ""))
    return paragraphs
