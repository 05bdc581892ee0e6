"""Walks through lessons press by press, and gives the user's own work back at the end.

Each state of the undo history names the page that was beside it, so Undo turns pages too.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from PySide6.QtCore import QObject, Signal

from playground.core.locks import UNLOCKED
from playground.core.scene import Scene
from playground.core.task import Task
from playground.files.lessons import BuiltInLesson, built_in_lessons
from playground.files.lessons.hand_in import HandIn
from playground.files.lessons.lesson_file import read_lesson
from playground.session.session import Session
from playground.ui.dialogs.opening import Opening
from playground.ui.lessons.open_lesson import LessonProgress, OpenLesson, ShownPage
from playground.ui.lessons.page_player import PageAction, PagePlayer
from playground.ui.lessons.presses import BACK, FORWARD, Presses, drive_playback

T = TypeVar("T")


class LessonPlayer(QObject):
    changed = Signal()
    arrived = Signal()  # Another page is on screen, or this one was reset.
    entering = Signal(object)  # A LessonProgress, before one of its pages is chosen.
    passed_last_page = Signal()  # A press went past the very last page.

    def __init__(self, session: Session, opening: Opening) -> None:
        super().__init__(session)
        self._session = session
        self._page: ShownPage | None = None
        self._built_in: dict[BuiltInLesson, LessonProgress] = {}
        self._own_work = session.on_screen
        session.changed.connect(self._follow_history)
        self.presses = Presses(session, opening, self._take_press)
        self.changed.connect(self._apply_locks)

    @property
    def shown(self) -> ShownPage | None:
        return self._page

    @property
    def opened(self) -> OpenLesson | None:
        return self._page.progress.opened if self._page else None

    @property
    def index(self) -> int:
        return (self._page.index if self._page else None) or 0

    @property
    def page_player(self) -> PagePlayer | None:
        return self._page.page_player if self._page else None

    def fetch(self, task: Task[T], done: Callable[[T], None]) -> None:
        """Read a lesson off the GUI thread. Presses that come meanwhile apply to it."""
        self.presses.hold_for(task, done)

    def start(self, built_in: BuiltInLesson, direction: int = 0) -> None:
        known = self._built_in.get(built_in)
        if known and known.opened.built_in:  # An edit would have made it the teacher's copy.
            self._enter(known, direction)
        else:
            self.fetch(
                read_lesson(built_in.path),
                lambda lesson: self.begin(OpenLesson(lesson, built_in), direction),
            )

    def begin(self, opened: OpenLesson, direction: int = 0) -> None:
        """Where a press leads in, at that end. Otherwise at the page that was last worked on."""
        progress = self._page.progress if self._page and self.opened is opened else None
        progress = progress or LessonProgress(self._session, opened)
        if opened.built_in:
            self._built_in[opened.built_in] = progress
        self._enter(progress, direction)

    def go_to(self, index: int, finished: bool = False) -> None:
        """A page comes back with what the student did on it."""
        assert self._page
        self._session.finish_edits()
        self._show(self._page.progress.page(index), finished)

    def jump_to(self, index: int) -> None:
        self.cancel_pending()
        self.go_to(index)

    def next_page(self) -> None:
        """Without playing this one, or showing its answer."""
        if self._page:
            self.cancel_pending()
            self._turn(FORWARD)

    def unlock(self, unlocked: bool) -> None:
        assert self._page
        self._page.progress.lifted_to = UNLOCKED if unlocked else None
        self.changed.emit()

    def take_work(self, progress: LessonProgress, hand_in: HandIn) -> None:
        """From another window, or from last time. The page on screen stays."""
        here = self._page if self._page and self._page.progress is progress else None
        scene = here and here.scene
        progress.take(hand_in)
        if here and here.scene is not scene:
            self._show(here)
        elif here:
            self.changed.emit()

    def replace_work(self, progress: LessonProgress, hand_in: HandIn) -> None:
        """And go to the page that it was last on."""
        self.cancel_pending()
        progress.take(hand_in)
        self._show(progress.shown.get(progress.worked_on) or progress.page(0))

    def name_student(self, progress: LessonProgress, name: str) -> None:
        progress.student = name
        self.changed.emit()

    def reset_page(self) -> None:
        if self._page:
            self.cancel_pending()
            self._show(self._page, anew=True)

    def mark_saved(self, opened: OpenLesson) -> None:
        """The same pages, with the file and the id that they were saved under."""
        assert self._page
        progress = self._page.progress
        progress.edited |= opened.lesson.id != progress.opened.lesson.id
        progress.opened = opened
        self.changed.emit()

    def revise(self, opened: OpenLesson, index: int, on_screen: Scene) -> None:
        """Take up an edited lesson, and leave the plot alone if it shows that page already."""
        self.cancel_pending()
        self._remember_scene()
        before = self._page
        progress = before.progress if before else LessonProgress(self._session, opened)
        outdated = progress.revise(opened)
        # What was done beside the page before has gone into another one.
        if before and any(page.scene is on_screen for page in opened.lesson.pages):
            outdated.append(before)

        target, page = progress.page(index), opened.lesson.pages[index]
        if page.scene is on_screen:
            self._page = target
            self._session.put_on_page(target)
            if page.play != "none":
                self._show(target, anew=True)
        elif target is not before or target in outdated:
            self._show(target, anew=target in outdated)
        for shown in outdated:
            shown.last_seen = shown.scene = None
        self._remember_scene()
        self.changed.emit()

    def close(self) -> None:
        self.cancel_pending()
        self._session.finish_edits()
        session, document = self._session, self._own_work.document
        self._remember_scene()
        scene = session.scene_of(document) or self._own_work.scene
        self._page = None
        session.load(scene, document=document, page=None)
        self.changed.emit()

    def cancel_pending(self) -> None:
        """Forget the presses, and the lesson, that have yet to arrive."""
        self.presses.cancel()

    def _enter(self, progress: LessonProgress, direction: int) -> None:
        self._session.finish_edits()
        self.entering.emit(progress)
        resumed = progress.shown.get(progress.worked_on) if progress.is_coursework else None
        if direction == BACK:
            self._return_to(progress.page(-1))
        elif resumed and not direction:
            self._show(resumed)
        else:
            self._show(progress.page(0))

    def _return_to(self, shown: ShownPage) -> None:
        """Going back shows no answer that was skipped, and none to an exercise."""
        page = shown.page
        self._show(shown, not page.exercise and (shown.page_player.revealed or not page.has_answer))

    def _show(self, page: ShownPage, finished: bool = False, anew: bool = False) -> None:
        self._remember_scene()
        last_seen, page_player = None if anew else page.last_seen, page.page_player
        scene = page_player.scene_on_arrival(finished, last_seen.scene if last_seen else None)
        if self._page and self._page is not page:
            key = page.page.scene.view.key or self._user_opened_key(self._page)
            scene = replace(scene, view=replace(scene.view, key=key))
        self._page = page
        page_player.leave_answer()
        self._session.load(scene, document=page.document_for(scene, last_seen), page=page)
        page_player.arrive(finished)
        self.changed.emit()
        self.arrived.emit()

    def _user_opened_key(self, shown: ShownPage) -> bool:
        page = shown.page
        return self._session.view.key and not (page.scene.view.key or page.reveal.get("key"))

    def _remember_scene(self) -> None:
        page, session = self._session.history.current.page, self._session
        if isinstance(page, ShownPage):
            revealed = page.page_player.revealed
            page.page_player.follow(session.scene.experiment)
            page.remember(session.on_screen)
            if page.page_player.revealed != revealed:
                self.changed.emit()
        else:
            self._own_work = session.on_screen

    def _follow_history(self) -> None:
        """A page that Undo or Redo brings back is at the step where it was left."""
        page = self._session.history.current.page
        step = page.step if isinstance(page, ShownPage) else self._own_work.scene.step
        page = page if isinstance(page, ShownPage) and page.index is not None else None
        if page is not self._page:
            self._page = page
            self._session.return_to_step(step)
            self.changed.emit()
            self.arrived.emit()
        self._remember_scene()

    def _apply_locks(self) -> None:
        self._session.lock(self._page.locks if self._page else UNLOCKED)

    def _take_press(self, direction: int) -> bool:
        if not (page_player := self.page_player):
            drive_playback(self._session, direction)
            return True
        action = page_player.forward() if direction == FORWARD else page_player.backward()
        if action is PageAction.TURN:
            self._turn(direction)
        elif action is not PageAction.WAIT:
            page_player.perform(action)
            self.changed.emit()
        return action is not PageAction.WAIT

    def _turn(self, direction: int) -> None:
        assert self._page and self.opened
        self._session.finish_edits()
        lessons, here = built_in_lessons(), self.opened.built_in
        if 0 <= (index := self.index + direction) < len(self.opened.lesson.pages):
            (self._return_to if direction == BACK else self._show)(self._page.progress.page(index))
        elif here and 0 <= (neighbor := lessons.index(here) + direction) < len(lessons):
            self.start(lessons[neighbor], direction)
        elif direction == FORWARD:
            self.passed_last_page.emit()
