"""The lesson beside the plot: starting it, paging through it and closing it."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QMenu, QWidget

from playground.core.limits import BadInput
from playground.files.lessons import built_in_lessons
from playground.files.lessons.deck import Deck
from playground.files.lessons.storage import read_deck
from playground.files.names import quoted
from playground.files.suffixes import LESSON
from playground.session.session import Session
from playground.ui.base.controls import column
from playground.ui.base.menu_entries import add_entry
from playground.ui.base.notice import Notice
from playground.ui.base.recent_files import RecentFiles, resolved
from playground.ui.lessons.author import Author
from playground.ui.lessons.pane import Pane
from playground.ui.lessons.progress import Opened
from playground.ui.lessons.reading import BACK, FORWARD, Reading


class Lessons(QWidget):
    def __init__(self, session: Session, notice: Notice, settings: QSettings) -> None:
        super().__init__()
        self._session, self._notice = session, notice
        self.reading = Reading(session)
        self._recent = RecentFiles(settings)
        self.author = Author(self, session, notice, self.reading, settings)
        self.pane = Pane(self.advance, self.go_back, self.reset_page, self.close_lesson)
        self.setLayout(column(self.pane))
        self.setAccessibleName("Lesson")
        self.hide()
        self.reading.changed.connect(self._show_page)
        self.reading.ran_out.connect(lambda: notice.say("That was the last page."))
        session.changed.connect(self._show_move)
        session.framed.connect(self._show_move)

    @property
    def is_open(self) -> bool:
        return self.reading.opened is not None

    def start(self, lesson_id: str) -> None:
        lessons = {lesson.id: lesson for lesson in built_in_lessons()}
        if lesson_id not in lessons:
            known = ", ".join(lessons)
            raise BadInput(f"There is no lesson {quoted(lesson_id)}: choose from {known}.")
        self.reading.stop_waiting()
        self.reading.start(lessons[lesson_id])

    def fill_menu(self, menu: QMenu) -> None:
        session, opened = self._session, self.reading.opened
        self.author.list_drafts(menu)
        for number, lesson in enumerate(built_in_lessons(), 1):
            here = bool(opened and opened.built_in == lesson)
            start = partial(self.start, lesson.id)
            add_entry(menu, session, f"{number}. {lesson.title}", start, here)

    def choose_file(self) -> None:
        from playground.ui.dialogs.file_names import ask_to_open

        filters = [f"Lessons (*{LESSON})"]
        ask_to_open(self.window(), "Open a Lesson", filters, self._recent.folder(), self.open_file)

    def open_file(self, path: Path) -> None:
        self.reading.stop_waiting()
        self.reading.fetch(read_deck(path), partial(self.show_file, path))

    def show_file(self, path: Path, deck: Deck) -> None:
        self._recent.add(resolved(path))
        self.reading.begin(Opened(deck, path=path))

    def advance(self) -> None:
        self.reading.press(FORWARD)

    def go_back(self) -> None:
        self.reading.press(BACK)

    def reset_page(self) -> None:
        self.reading.reset_page()

    def close_lesson(self) -> None:
        opened = self.reading.opened
        self.reading.close()
        if opened and opened.draft:
            self._notice.say("Your unsaved lesson stays under Lessons, Start a Lesson.")

    def _show_page(self) -> None:
        reading = self.reading
        if reading.opened and reading.stepper:
            self.pane.show_page(reading.opened, reading.index, reading.stepper.revealed)
        self.setVisible(self.is_open)
        self._show_move()

    def _show_move(self) -> None:
        if stepper := self.reading.stepper:
            self.pane.show_move(stepper.forward())
