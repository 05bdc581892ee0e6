"""A student's work on a whole lesson: handing it in, going on with it, and starting over."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from textwrap import wrap
from typing import TYPE_CHECKING

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QWidget

from playground.core.limits import BadInput
from playground.core.task import Task
from playground.files.atomic import write_failure
from playground.files.autosave import work_folder
from playground.files.file_names import file_named
from playground.files.lessons.copies import as_saved
from playground.files.lessons.hand_in import HandIn, read_hand_in, write_hand_in
from playground.files.lessons.lesson import Lesson
from playground.files.suffixes import HAND_IN
from playground.session.background.file_queue import FileQueue
from playground.session.session import Session
from playground.session.text.formatting import short
from playground.ui.base.notice import Notice
from playground.ui.base.recent_files import RecentFiles
from playground.ui.dialogs.opening import Opening
from playground.ui.lessons.lesson_player import LessonPlayer
from playground.ui.lessons.open_lesson import LessonProgress
from playground.ui.lessons.page_list import missing_on
from playground.ui.lessons.page_results import PageResults
from playground.ui.lessons.work_autosaver import WorkAutosaver

if TYPE_CHECKING:
    from playground.ui.lessons.hand_in_dialog import HandInDialog


class Coursework:
    def __init__(
        self,
        pane: QWidget,
        session: Session,
        opening: Opening,
        notice: Notice,
        player: LessonPlayer,
        results: PageResults,
        settings: QSettings,
    ) -> None:
        self._pane, self._session, self._opening, self._notice = pane, session, opening, notice
        self._player, self._results, self._recent = player, results, RecentFiles(settings)
        self.autosaver = WorkAutosaver(session, player, work_folder(Path(settings.fileName())))
        self._saving = FileQueue(pane, session.jobs, "hand_in")
        self._save_failed = False
        self._greeting: HandIn | None = None  # Its notice must wait for the page to arrive.
        self.autosaver.restored.connect(self._restored)
        self.autosaver.unreadable.connect(partial(notice.say, lasting=True))
        player.arrived.connect(self._greet)

    @property
    def has_exercises(self) -> bool:
        return bool(self._player.opened and self._player.opened.lesson.has_exercises)

    @property
    def is_open(self) -> bool:
        return bool(self._player.shown and self._player.shown.progress.is_coursework)

    def hand_in(self) -> None:
        from playground.ui.lessons.hand_in_dialog import HandInDialog

        progress = self._progress()
        if progress.opened.draft:
            raise BadInput("This lesson has unsaved changes. Save it before you hand in.")
        dialog = HandInDialog(progress.student, self._pane.window())
        list_missing = partial(self._list_missing, dialog, progress)
        list_missing()
        self._results.changed.connect(list_missing)
        dialog.finished.connect(lambda: self._results.changed.disconnect(list_missing))
        dialog.accepted.connect(lambda: self._choose_file(progress, dialog.name))
        dialog.open()

    def continue_from_file(self) -> None:
        from playground.ui.dialogs.file_dialogs import ask_to_open

        filters, folder = [f"Hand-ins (*{HAND_IN})"], self._recent.folder()
        title = "Continue from a Hand-In"
        ask_to_open(self._pane.window(), title, filters, folder, self.continue_from)

    def continue_from(self, path: Path) -> None:
        if self.is_open:
            progress = self._progress()
            task = read_hand_in(path, progress.opened.lesson)
            done = partial(self._ask, progress, path)
            self._opening.replace(task, done, self._session.report, f"Opening {path.name}…")

    def start_over(self) -> None:
        from playground.ui.dialogs.file_dialogs import confirm

        if self.is_open:
            progress = self._progress()
            question = f"Clear {_the_work(progress.student)} on every page, answers included?"
            confirm(self._pane.window(), question, "Start Over", partial(self._clear, progress))

    def may_close(self) -> bool:
        """Write what is pending. If that fails the window should stay, and the notice says why."""
        self._save_failed = False
        self._saving.finish_now()
        if self._save_failed:
            return False
        if self.autosaver.may_close():
            return True
        text = "Your work on the lesson cannot be kept. Save it with Lessons > Hand In first."
        self._notice.say(text, "Quit anyway", self._quit_anyway)
        return False

    def shut_down(self) -> None:
        self._saving.finish_now()
        self.autosaver.shut_down()

    def _progress(self) -> LessonProgress:
        """With all that was done a moment ago, here or in another window."""
        assert self._player.shown
        self._session.finish_edits()
        self.autosaver.catch_up()
        return self._player.shown.progress

    def _list_missing(self, dialog: HandInDialog, progress: LessonProgress) -> None:
        missing = (missing_on(shown, self._results) for shown in progress.pages())
        dialog.show_missing([f"Page {k}: {', '.join(m)}" for k, m in enumerate(missing, 1) if m])

    def _choose_file(self, progress: LessonProgress, name: str) -> None:
        from playground.ui.dialogs.file_dialogs import ask_to_write

        self._player.name_student(progress, name)
        title = wrap(progress.opened.lesson.title, 30) or ["Lesson"]  # It leaves room for the name.
        stem = f"{title[0]} - {name}"
        suggestion = file_named(stem, HAND_IN, self._recent.folder())
        save = partial(self._save, progress)
        ask_to_write(self._pane.window(), "Hand In", {HAND_IN: "Hand-in"}, suggestion, save)

    def _save(self, progress: LessonProgress, path: Path) -> None:
        task = _written(progress.hand_in, progress.opened.lesson, progress.edited, path)
        text = f"Saved {path.name} in {path.absolute().parent}. Give this file to your teacher."
        self._saving.add(
            task, lambda _: self._notice.say(text, lasting=True), partial(self._not_saved, path)
        )

    def _not_saved(self, path: Path, error: Exception) -> None:
        self._save_failed = True
        self._session.report(write_failure(path, error))

    def _ask(self, progress: LessonProgress, path: Path, hand_in: HandIn) -> None:
        from playground.ui.dialogs.file_dialogs import confirm

        replace = partial(self._go_on_with, progress, hand_in)
        if progress.hand_in.work:
            question = f"Replace {_the_work(progress.student)} with what {path.name} holds?"
            confirm(self._pane.window(), question, "Replace", replace)
        else:
            replace()

    def _go_on_with(self, progress: LessonProgress, hand_in: HandIn) -> None:
        self._player.replace_work(progress, hand_in)
        changes = _changes(hand_in, progress.opened.lesson)
        text = f"You are going on with {_the_work(hand_in.name)}.{changes}"
        self._notice.say(text, lasting=bool(changes))

    def _clear(self, progress: LessonProgress) -> None:
        """The next student at this computer finds nothing by Undo or in the data menu either."""
        session = self._session
        documents = [document for shown in progress.shown.values() for document in shown.documents]
        self._player.replace_work(progress, HandIn())
        session.discard([each for each in session.waiting if each.document in documents])
        session.history.forget_past()
        session.look()

    def _restored(self, hand_in: HandIn) -> None:
        self._greeting = hand_in

    def _greet(self) -> None:
        hand_in, self._greeting = self._greeting, None
        if hand_in and self._player.opened:
            changes = _changes(hand_in, self._player.opened.lesson)
            whose = f"The work of {short(hand_in.name, 40)}" if hand_in.name else "Your work"
            say = self._notice.say if changes else self._notice.offer
            say(f"{whose} from last time is back.{changes}", "Start Over…", self.start_over)

    def _quit_anyway(self) -> None:
        self.autosaver.give_up()
        self._pane.window().close()


def _written(hand_in: HandIn, lesson: Lesson, edited: bool, path: Path) -> Task[None]:
    if edited:
        hand_in, lesson = yield from as_saved(hand_in, lesson)
    yield from write_hand_in(hand_in, lesson, path)


def _the_work(name: str) -> str:
    return f"the work of {short(name, 40)}" if name else "the work"


def _changes(hand_in: HandIn, lesson: Lesson) -> str:
    """What could not be taken up, since the lesson is no longer what it was."""
    outdated = {page for page, work in hand_in.work.items() if work.outdated}
    numbers = [str(k) for k, page in enumerate(lesson.pages, 1) if page.id in outdated]
    text = ""
    if numbers:
        pages = f"Pages {', '.join(numbers)} have" if numbers[1:] else f"Page {numbers[0]} has"
        text = f" {pages} changed since: typed answers are kept, but the plot starts anew."
    if hand_in.passed_over:
        text += " Some of it was on pages that the lesson no longer has."
    return text
