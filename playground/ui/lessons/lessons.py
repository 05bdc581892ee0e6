"""The lesson beside the plot: starting it, paging through it and closing it."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QSettings
from PySide6.QtWidgets import QMenu, QWidget

from playground.core.limits import BadInput
from playground.core.locks import Locked
from playground.files.disk import stamp_of
from playground.files.lessons import built_in_lessons, built_in_units
from playground.files.lessons.lesson import Lesson
from playground.files.lessons.lesson_file import read_lesson
from playground.files.names import quoted
from playground.files.suffixes import LESSON
from playground.session.session import Session
from playground.ui.base.controls import column
from playground.ui.base.menu_entries import add_entry, refilled
from playground.ui.base.notice import Notice
from playground.ui.base.recent_files import RecentFiles, resolved
from playground.ui.canvas.tools import Tools
from playground.ui.dialogs.opening import Opening
from playground.ui.lessons.authoring import Authoring
from playground.ui.lessons.coursework import Coursework
from playground.ui.lessons.exercise_form import ExerciseForm
from playground.ui.lessons.lesson_on_disk import LessonOnDisk
from playground.ui.lessons.lesson_player import LessonPlayer
from playground.ui.lessons.open_lesson import OpenLesson
from playground.ui.lessons.page_list import fill_pages
from playground.ui.lessons.page_results import PageResults
from playground.ui.lessons.pane import LessonPane
from playground.ui.lessons.presses import BACK, FORWARD


class Lessons(QWidget):
    def __init__(
        self, session: Session, tools: Tools, opening: Opening, notice: Notice, settings: QSettings
    ) -> None:
        super().__init__()
        self._session, self._tools, self._notice = session, tools, notice
        self.player = LessonPlayer(session, opening)
        self._recent = RecentFiles(settings)
        self.authoring = Authoring(self, session, tools, notice, self.player, settings)
        self.pane = LessonPane(self)
        self.results = PageResults(session, self.player)
        self._form = ExerciseForm(session, self.player, self.results, self.pane)
        self.coursework = Coursework(
            self, session, opening, notice, self.player, self.results, settings
        )
        self._form.typed.connect(self.coursework.autosaver.follow)
        refilled(self.pane.pages, self.fill_pages)
        self.pane.words.refused.connect(notice.say)
        self.setLayout(column(self.pane))
        self.setAccessibleName("Lesson")
        self.hide()
        self.player.changed.connect(self._show_page)
        self.player.arrived.connect(self._take_tool)
        self.player.passed_last_page.connect(lambda: notice.say("That was the last page."))
        session.changed.connect(self._show_next_action)
        session.framed.connect(self._show_next_action)

    @property
    def is_open(self) -> bool:
        return self.player.opened is not None

    @property
    def can_unlock(self) -> bool:
        opened = self.player.opened
        return bool(opened and not opened.lesson.for_students)

    @property
    def is_unlocked(self) -> bool:
        return bool(self.player.shown and self.player.shown.progress.lifted_to)

    @property
    def is_wholly_unlocked(self) -> bool:
        """An author is free of the locks, but the verdict stays hidden until this is so."""
        return self.is_unlocked and not self._session.locks.verdict

    def explain_lock(self, refusal: Locked) -> None:
        if self.can_unlock:
            self._notice.offer(str(refusal), "Unlock the Pages", partial(self.unlock, True))
        else:
            self._notice.say(str(refusal))

    def unlock(self, unlocked: bool) -> None:
        if self.can_unlock:
            self.player.unlock(unlocked)

    def fill_pages(self, menu: QMenu) -> None:
        fill_pages(menu, self.player, self.results)

    def start(self, lesson_id: str) -> None:
        lessons = {built_in.id: built_in for built_in in built_in_lessons()}
        if lesson_id not in lessons:
            known = ", ".join(lessons)
            raise BadInput(f"There is no lesson {quoted(lesson_id)}: choose from {known}.")
        self.player.cancel_pending()
        self.player.start(lessons[lesson_id])

    def fill_menu(self, menu: QMenu) -> None:
        session, opened = self._session, self.player.opened
        self.authoring.list_drafts(menu)
        for number, (unit, lessons) in enumerate(built_in_units().items(), 1):
            submenu = QMenu(f"&{number}. {unit}", menu)
            menu.addMenu(submenu)
            for place, built_in in enumerate(lessons, 1):
                here = bool(opened and opened.built_in == built_in)
                start = partial(self.start, built_in.id)
                add_entry(submenu, session, f"{number}.{place} {built_in.title}", start, here)

    def choose_file(self) -> None:
        from playground.ui.dialogs.file_dialogs import ask_to_open

        filters = [f"Lessons (*{LESSON})"]
        ask_to_open(self.window(), "Open a Lesson", filters, self._recent.folder(), self.open_file)

    def open_file(self, path: Path) -> None:
        self.player.cancel_pending()
        self.player.fetch(read_lesson(path), partial(self.show_file, path))

    def show_file(self, path: Path, lesson: Lesson) -> None:
        self._recent.add(resolved(path))
        on_disk = LessonOnDisk(path, lesson, stamp_of(path))
        self.player.begin(OpenLesson(lesson, path=path, on_disk=on_disk))

    def advance(self) -> None:
        self.player.presses.add(FORWARD)

    def next_page(self) -> None:
        self.player.next_page()

    def return_to_work(self) -> None:
        self.player.jump_to(self.player.index)

    def go_back(self) -> None:
        self.player.presses.add(BACK)

    def reset_page(self) -> None:
        self.player.reset_page()

    def close_lesson(self) -> None:
        opened = self.player.opened
        self.player.close()
        if opened and opened.draft:
            self._notice.say("Your unsaved lesson stays under Lessons, Start a Lesson.")

    def hand_in(self) -> None:
        with self._session.reporting():
            self.coursework.hand_in()

    def start_over(self) -> None:
        self.coursework.start_over()

    def may_close(self) -> bool:
        return self.authoring.may_close() and self.coursework.may_close()

    def shut_down(self) -> None:
        self.authoring.shut_down()
        self.coursework.shut_down()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:
            self.coursework.autosaver.catch_up()
        return super().event(event)

    def _show_page(self) -> None:
        if shown := self.player.shown:
            self.pane.show_page(shown)
            self._form.show_status()
        self.setVisible(self.is_open)
        self._show_next_action()

    def _take_tool(self) -> None:
        shown = self.player.shown
        self._tools.hold((shown and shown.page.tool) or "pointer")

    def _show_next_action(self) -> None:
        if page_player := self.player.page_player:
            self.pane.show_next_action(page_player.forward())
