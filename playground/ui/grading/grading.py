"""From the main window to the grades, and back with one student's work."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from playground.core.scene import Scene
from playground.files.suffixes import LESSON
from playground.session.session import Session
from playground.ui.base.notice import Notice
from playground.ui.base.recent_files import RecentFiles
from playground.ui.dialogs.opening import Opening
from playground.ui.lessons import Lessons

if TYPE_CHECKING:
    from playground.ui.grading.grades_window import GradesWindow


class Grading(QObject):
    def __init__(
        self,
        window: QWidget,
        session: Session,
        opening: Opening,
        notice: Notice,
        lessons: Lessons,
        recent: RecentFiles,
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._opening = window, session, opening
        self._notice, self._lessons, self._recent = notice, lessons, recent
        self.grades: GradesWindow | None = None

    def choose(self, folder: Path | None = None) -> None:
        """Ask for what is not known: the teacher's copy, and the folder of hand-ins."""
        if lesson := self._open_teacher_copy():
            self._with_lesson(self._window, folder, lesson)
        else:
            self._choose_lesson(self._window, folder)

    def offer(self, hand_in: Path) -> None:
        """A hand-in cannot be opened by itself, since it lacks the lesson's points."""
        if (opened := self._lessons.player.opened) and opened.lesson.for_students:
            self._lessons.coursework.continue_from(hand_in)
            return
        text = f"{hand_in.name} is a student’s hand-in, which opens with the teacher’s copy."
        self._notice.say(text, "Grade its folder…", partial(self.choose, hand_in.parent))

    def grade(self, lesson: Path, folder: Path) -> None:
        from playground.ui.grading.grades_window import GradesWindow

        if not self.grades:
            grades = self.grades = GradesWindow()
            grades.work_wanted.connect(self._show_work)
            grades.other_files_wanted.connect(self._choose_others)
            self.follow_theme()
        self.grades.grade(lesson, folder)
        _bring_forward(self.grades)

    def follow_theme(self) -> None:
        """The grades have no parent, so that they can go behind the main window."""
        if self.grades:
            self.grades.setStyleSheet(self._window.styleSheet())

    def shut_down(self) -> None:
        grades, self.grades = self.grades, None
        if grades:
            grades.shut_down()
            grades.deleteLater()

    def _open_teacher_copy(self) -> Path | None:
        opened = self._lessons.player.opened
        if not opened or not opened.lesson.has_exercises:
            return None
        if opened.lesson.for_students or opened.draft:
            return None
        return opened.built_in.path if opened.built_in else opened.path

    def _choose_others(self) -> None:
        self._choose_lesson(self.grades or self._window, None)

    def _choose_lesson(self, parent: QWidget, folder: Path | None) -> None:
        from playground.ui.dialogs.file_dialogs import ask_to_open

        title, filters = "Choose the Teacher’s Copy of the Lesson", [f"Lessons (*{LESSON})"]
        chosen = partial(self._with_lesson, parent, folder)
        ask_to_open(parent, title, filters, self._recent.folder(), chosen)

    def _with_lesson(self, parent: QWidget, folder: Path | None, lesson: Path) -> None:
        from playground.files.lessons import built_in_lessons
        from playground.ui.dialogs.file_dialogs import ask_for_folder

        if folder:
            self.grade(lesson, folder)
            return
        is_built_in = any(lesson == each.path for each in built_in_lessons())
        start = self._recent.folder() if is_built_in else lesson.parent
        ask_for_folder(parent, "Choose the Folder of Hand-Ins", start, partial(self.grade, lesson))

    def _show_work(self, scene: Scene, name: str) -> None:
        """It is beside no lesson's page, and needs no saving as it is."""
        self._session.finish_edits()
        self._lessons.player.cancel_pending()
        self._opening.cancel()
        dataset = replace(scene.experiment.dataset, name=name, edited=False)
        experiment = replace(scene.experiment, dataset=dataset)
        self._session.load(replace(scene, experiment=experiment), page=None)
        self._session.return_to_step(None)  # Leaving a lesson has gone back to an earlier step.
        self._session.offer_undo(f"This is a copy of the student’s work: {name}.")
        _bring_forward(self._window)


def _bring_forward(window: QWidget) -> None:
    if window.isMinimized():
        window.showNormal()
    window.show()
    window.raise_()
    window.activateWindow()
