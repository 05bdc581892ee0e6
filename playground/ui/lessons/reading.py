"""Walks through lessons press by press, and gives the user's own work back at the end.

Each state of the undo history names the page that was beside it, so Undo turns pages too.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from playground.core.scene import Scene
from playground.core.task import Task
from playground.files.lessons import Lesson, built_in_lessons
from playground.files.lessons.deck import Deck, Page
from playground.files.lessons.storage import read_deck
from playground.session.document import Document, OpenScene
from playground.session.session import Session
from playground.session.text.formatting import short
from playground.ui.lessons.progress import Opened, Progress, ShownPage
from playground.ui.lessons.stepper import Move, Stepper

FORWARD, BACK = 1, -1


class Reading(QObject):
    changed = Signal()
    ran_out = Signal()  # A press went past the very last page.

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._page: ShownPage | None = None
        self._built_in: dict[Lesson, Progress] = {}
        self._own_work = session.on_screen
        self._loading = False
        self._presses: deque[int] = deque()
        session.changed.connect(self._follow_history)
        session.framed.connect(self._take_presses)

    @property
    def opened(self) -> Opened | None:
        return self._page.progress.opened if self._page else None

    @property
    def index(self) -> int:
        return (self._page.index if self._page else None) or 0

    @property
    def stepper(self) -> Stepper | None:
        return self._page.stepper if self._page else None

    def fetch(self, task: Task[Deck], done: Callable[[Deck], None]) -> None:
        """Read a lesson off the GUI thread. Presses that come meanwhile apply to it."""
        self._loading = True
        self._session.jobs.start("open", task, partial(self._fetched, done), failed=self._refused)

    def start(self, lesson: Lesson, at_end: bool = False) -> None:
        known = self._built_in.get(lesson)
        if known and known.opened.built_in:  # An edit would have made it the teacher's copy.
            self._enter(known, at_end)
        else:
            self.fetch(read_deck(lesson.path), lambda d: self.begin(Opened(d, lesson), at_end))

    def begin(self, opened: Opened, at_end: bool = False) -> None:
        progress = self._page.progress if self._page and self.opened is opened else None
        progress = progress or Progress(opened)
        if opened.built_in:
            self._built_in[opened.built_in] = progress
        self._enter(progress, at_end)

    def go_to(self, index: int, finished: bool = False) -> None:
        """A page comes back with what the student did on it."""
        assert self._page
        self._show(self._shown_page(self._page.progress, index), finished)

    def reset_page(self) -> None:
        if self._page:
            self.stop_waiting()
            self._show(self._page, anew=True)

    def mark_saved(self, path: Path) -> None:
        assert self._page
        progress = self._page.progress
        progress.opened = replace(progress.opened, path=path, draft=None)
        self.changed.emit()

    def revise(self, opened: Opened, index: int, on_screen: Scene) -> None:
        """Take up an edited lesson, and leave the plot alone if it shows that page already."""
        self.stop_waiting()
        self._remember_scene()
        before = self._page
        progress = before.progress if before else Progress(opened)
        progress.opened = opened
        outdated = []
        for page in opened.deck.pages:
            if shown := progress.shown.get(page.identity):
                if _without_words(shown.stepper.page) != _without_words(page):
                    shown.stepper = Stepper(self._session, page)
                    outdated.append(shown)
                shown.stepper.page = page
        # What was done beside the page before has gone into another one.
        if before and any(page.scene is on_screen for page in opened.deck.pages):
            outdated.append(before)

        target, page = self._shown_page(progress, index), opened.deck.pages[index]
        if page.scene is on_screen:
            self._session.history.put_on_page(target)
            if page.play != "none":
                self._show(target, anew=True)
        elif target is not before or target in outdated:
            self._show(target, anew=target in outdated)
        for shown in outdated:
            shown.left = None
        self._session.changed.emit()
        self.changed.emit()

    def close(self) -> None:
        self.stop_waiting()
        session, document = self._session, self._own_work.document
        self._remember_scene()
        scene = session.scene_of(document) or self._own_work.scene
        session.load(scene, document=document, page=None)

    def stop_waiting(self) -> None:
        """Forget the presses, and the lesson, that have yet to arrive."""
        self._presses.clear()
        if self._loading:
            self._loading = False
            self._session.jobs.cancel("open")

    def press(self, direction: int) -> None:
        if self._loading and not self._session.jobs.busy("open"):
            self.stop_waiting()  # Something else was opened in its place.
        if self._presses and self._presses[-1] != direction:
            self._presses.pop()
        else:
            self._presses.append(direction)
        self._take_presses()

    def _shown_page(self, progress: Progress, index: int) -> ShownPage:
        page = progress.opened.deck.pages[index]
        new = ShownPage(progress, Stepper(self._session, page))
        return progress.shown.setdefault(page.identity, new)

    def _enter(self, progress: Progress, at_end: bool) -> None:
        index = len(progress.opened.deck.pages) - 1 if at_end else 0
        self._show(self._shown_page(progress, index), at_end)

    def _show(self, page: ShownPage, finished: bool = False, anew: bool = False) -> None:
        self._remember_scene()
        left = None if anew else page.left
        scene = page.stepper.scene_on_arrival(finished, left.scene if left else None)
        self._session.load(scene, document=self._document_for(page, scene, left), page=page)
        page.stepper.arrive(finished)
        self.changed.emit()

    def _document_for(self, page: ShownPage, scene: Scene, left: OpenScene | None) -> Document:
        session, own = self._session, page.document
        if left:
            newest = session.scene_of(left.document)
            if not newest or newest.experiment == scene.experiment:  # Not edited elsewhere since.
                return left.document
        elif own is session.document and not (own.path or session.experiment.dataset.edited):
            # A reset is meant to drop the page's settings. Edited points wait in the data menu.
            return own.unchanged_at(scene.experiment)
        title = f"{short(page.progress.opened.deck.title, 28)}, page {(page.index or 0) + 1}"
        page.document = Document(title).unchanged_at(scene.experiment)
        return page.document

    def _remember_scene(self) -> None:
        page = self._session.history.current.page
        if isinstance(page, ShownPage):
            page.left = self._session.on_screen
        else:
            self._own_work = self._session.on_screen

    def _follow_history(self) -> None:
        self._remember_scene()
        page = self._session.history.current.page
        page = page if isinstance(page, ShownPage) and page.index is not None else None
        if page is not self._page:
            self._page = page
            self.changed.emit()

    def _take_presses(self) -> None:
        while self._presses and not self._loading:
            direction = self._presses[0]
            if stepper := self.stepper:
                move = stepper.forward() if direction == FORWARD else stepper.backward()
                if move is Move.WAIT:
                    return
            self._presses.popleft()
            if not stepper:
                self._drive_playback(direction)
            elif move is Move.TURN:
                self._turn(direction)
            else:
                stepper.make(move)
                self.changed.emit()

    def _drive_playback(self, direction: int) -> None:
        session = self._session
        if direction == BACK:
            session.seek(0)
        elif session.playback.playing:
            session.seek(None)
        else:
            session.toggle_play()

    def _turn(self, direction: int) -> None:
        assert self.opened
        lessons, here = built_in_lessons(), self.opened.built_in
        if 0 <= self.index + direction < len(self.opened.deck.pages):
            self.go_to(self.index + direction, finished=direction == BACK)
        elif here and 0 <= (neighbor := lessons.index(here) + direction) < len(lessons):
            self.start(lessons[neighbor], at_end=direction == BACK)
        elif direction == FORWARD:
            self.ran_out.emit()

    def _fetched(self, done: Callable[[Deck], None], deck: Deck) -> None:
        self._loading = False
        done(deck)
        self._take_presses()

    def _refused(self, error: Exception) -> None:
        self._loading = False
        self._presses.clear()
        self._session.report(error)


def _without_words(page: Page) -> Page:
    return replace(page, title="", text="", question="", answer="", keep=())
