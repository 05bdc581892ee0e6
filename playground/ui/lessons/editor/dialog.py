"""The editor's frame: the list of pages, the tabs for the chosen one, and the ways out."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QLineEdit,
    QListWidget,
    QStackedWidget,
    QWidget,
)

from playground.core.scene import Scene
from playground.files.lessons.lesson import MAX_TITLE, Lesson, Page
from playground.session.frame import Frame
from playground.ui.base import theme
from playground.ui.base.controls import Button, Segments, column, described, label, row
from playground.ui.base.screen_fit import resize_within_screen
from playground.ui.lessons.editor.exercise_tab import ExerciseTab
from playground.ui.lessons.editor.format_bar import FormatBar
from playground.ui.lessons.editor.plot_tab import PlotTab
from playground.ui.lessons.editor.wording import page_name
from playground.ui.lessons.editor.words_tab import WordsTab

_TABS = {
    "words": ("Words", "The page’s text, question and answer"),
    "exercise": ("Exercise", "A task to check, a question to answer in words, and the locks"),
    "plot": ("Plot", "What the page shows and plays, and what its answer changes"),
}


class LessonEditor(QDialog):
    changed = Signal()  # After every keystroke, so that a crash costs nothing.
    save_wanted = Signal()

    def __init__(
        self,
        lesson: Lesson,
        index: int,
        on_screen: Scene,
        frame: Callable[[], Frame | None],
        parent: QWidget,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Edit the Lesson")
        self.lesson, self.index = lesson, index
        self.lesson_title = described(
            QLineEdit(lesson.title, maxLength=MAX_TITLE),
            "Lesson title",
            "The name of the whole lesson",
        )
        self.lesson_title.textEdited.connect(self._rename)
        self.pages = described(QListWidget(), "Pages", "The pages in order: choose one to edit it")
        self.pages.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.pages.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.pages.currentRowChanged.connect(self._select)
        self.up = Button("Up", "Move this page earlier", partial(self._move, -1))
        self.down = Button("Down", "Move this page later", partial(self._move, 1))
        self.remove = Button("Remove", "Take this page out of the lesson", self._remove)

        self.words = WordsTab(self)
        self.exercise = ExerciseTab(self, frame)
        self.plot = PlotTab(self, on_screen)
        self._tabs = {"words": self.words, "exercise": self.exercise, "plot": self.plot}
        self.tabs = Segments(_TABS, self.show_tab)
        self._stack = QStackedWidget()
        boxes = (*self.words.texts.values(), self.exercise.written)
        self.formats = FormatBar((*boxes, self.words.title, self.lesson_title))
        self.message = label(look="small", wrap=True)
        self.message.setMinimumWidth(1)  # A long path in it must not widen the editor.
        QShortcut(QKeySequence("Ctrl+S"), self).activated.connect(self._save)
        self._lay_out()
        self._show_all()
        self.show_tab("words")

    @property
    def page(self) -> Page:
        return self.lesson.pages[self.index]

    def change(self, page: Page) -> None:
        self.lesson = self.lesson.with_page(self.index, page)
        self.pages.item(self.index).setText(f"{self.index + 1}. {page_name(page)}")
        self._refresh()
        self.changed.emit()

    def say(self, text: str, refused: bool = False) -> None:
        """It stays until the next change."""
        if text != self.message.text():
            self.message.setText(text)
            self.message.setStyleSheet(f"color: {theme.current().bad};" if refused else "")

    def show_tab(self, name: str) -> None:
        self.tabs.show_value(name)
        self._stack.setCurrentWidget(self._tabs[name])
        self.formats.setVisible(name != "plot")
        text = self.words.texts["text"]
        self.formats.act_on(self.exercise.written if name == "exercise" else text)
        {"words": text, "exercise": self.exercise.kind, "plot": self.plot.play}[name].setFocus()

    def follow_frame(self) -> None:
        """Training may end after the editor has opened."""
        self.exercise.show_notes()

    def accept(self) -> None:
        if self._tasks_are_whole():
            super().accept()

    def reject(self) -> None:
        """Esc and the close button keep the writing. Only Cancel throws it away."""
        self.accept()

    def _lay_out(self) -> None:
        listing = column(self.pages, row(self.up, self.down, self.remove, None))
        self.pages.setFixedWidth(self.fontMetrics().averageCharWidth() * 26)
        for tab in self._tabs.values():
            self._stack.addWidget(tab)
        policy = self.formats.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # The tabs hold still.
        self.formats.setSizePolicy(policy)
        page = column(row(self.tabs, None, self.formats), self._stack, spacing=10)
        buttons = QDialogButtonBox()
        buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole)
        buttons.addButton("Done", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(lambda: self.done(QDialog.DialogCode.Rejected))
        middle, bottom = row(listing, page, spacing=16), row(self.message, buttons)
        middle.setStretchFactor(page, 1)
        bottom.setStretchFactor(self.message, 1)
        top = row(label("Lesson title"), self.lesson_title, spacing=10)
        layout = column(top, middle, bottom, spacing=10)
        layout.setStretchFactor(middle, 1)
        layout.setContentsMargins(14, 14, 14, 14)
        self.setLayout(layout)
        resize_within_screen(self, 900, 490)

    def _tasks_are_whole(self) -> bool:
        """If one is not, go to it."""
        for index, page in enumerate(self.lesson.pages):
            if fault := self.exercise.entry_of(page).fault(page.scene.experiment):
                self.pages.setCurrentRow(index)
                self.show_tab("exercise")
                self.exercise.value.setFocus()
                text = f"Finish the task on page {index + 1}, or choose “No task”. {fault}"
                self.say(text, refused=True)
                return False
        return True

    def _save(self) -> None:
        if self._tasks_are_whole():
            self.save_wanted.emit()

    def _rename(self, title: str) -> None:
        self.lesson = replace(self.lesson, title=title)
        self.say("")
        self.changed.emit()

    def _select(self, index: int) -> None:
        self.index = max(index, 0)
        self._show_page()

    def _move(self, by: int) -> None:
        self.lesson = self.lesson.moved(self.index, self.index + by)
        self.index += by
        self._show_all()
        self.changed.emit()

    def _remove(self) -> None:
        self.lesson = self.lesson.without(self.index)
        self.index = min(self.index, len(self.lesson.pages) - 1)
        self._show_all()
        self.changed.emit()

    def _show_all(self) -> None:
        with QSignalBlocker(self.pages):
            self.pages.clear()
            numbered = enumerate(self.lesson.pages, 1)
            self.pages.addItems([f"{k}. {page_name(page)}" for k, page in numbered])
            self.pages.setCurrentRow(self.index)
        self._show_page()

    def _show_page(self) -> None:
        self.up.setEnabled(self.index > 0)
        self.down.setEnabled(self.index < len(self.lesson.pages) - 1)
        self.remove.setEnabled(len(self.lesson.pages) > 1)
        for tab in self._tabs.values():
            tab.fill()
        self._refresh()

    def _refresh(self) -> None:
        self.say("")
        for tab in self._tabs.values():
            tab.refresh()
