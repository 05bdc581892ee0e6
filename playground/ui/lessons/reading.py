"""Walks through lessons press by press, and gives the user's own work back at the end."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from playground.core.scene import Scene
from playground.files.lessons import Lesson, built_in_lessons
from playground.files.lessons.deck import Deck, Page
from playground.files.lessons.storage import read_deck
from playground.session.session import Session
from playground.ui.lessons.stepper import Move, Stepper

FORWARD, BACK = 1, -1


@dataclass(frozen=True)
class Opened:
    deck: Deck
    built_in: Lesson | None = None
    path: Path | None = None  # The file that it came from, or was last saved to.
    draft: Path | None = None  # Where its unsaved changes are kept, if it has any.


class Reading(QObject):
    changed = Signal()
    ran_out = Signal()  # A press went past the very last page.

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.opened: Opened | None = None
        self.index = 0
        self.stepper: Stepper | None = None
        self._own_work: Scene | None = None
        self._loading = False
        self._presses: deque[int] = deque()
        session.framed.connect(self._take_presses)

    def fetch(self, path: Path, done: Callable[[Deck], None]) -> None:
        """Read a lesson off the GUI thread. Presses that come meanwhile apply to it."""
        self._loading = True
        self._session.errands.start(
            "open", read_deck(path), partial(self._fetched, done), failed=self._refused
        )

    def start(self, lesson: Lesson, at_end: bool = False) -> None:
        self.fetch(lesson.path, lambda deck: self.begin(Opened(deck, lesson), at_end))

    def begin(self, opened: Opened, at_end: bool = False) -> None:
        self.opened = opened
        self.go_to(len(opened.deck.pages) - 1 if at_end else 0, at_end)

    def go_to(self, index: int, finished: bool = False) -> None:
        assert self.opened
        self._own_work = self._own_work or self._session.scene
        self.index, self.stepper = index, Stepper(self._session, self.opened.deck.pages[index])
        self.stepper.load(finished)
        self.changed.emit()

    def revise(self, opened: Opened, index: int, on_screen: Scene) -> None:
        """Take up an edited lesson, and leave the plot alone if it shows that page already."""
        self.stop_waiting()
        page, old = opened.deck.pages[index], self.stepper
        self.opened = opened
        unchanged = old and _without_words(old.page) == _without_words(page)
        if old and unchanged:
            old.page = page
        elif page.scene is on_screen and page.play == "none":
            self.stepper = Stepper(self._session, page)
        else:
            self.go_to(index)
        self.index = index
        self.changed.emit()
        self._session.changed.emit()

    def close(self) -> None:
        self.stop_waiting()
        own_work, self._own_work = self._own_work, None
        self.opened = self.stepper = None
        self.changed.emit()
        if own_work:
            self._session.load(own_work)
        else:
            self._session.changed.emit()

    def stop_waiting(self) -> None:
        """Forget the presses, and the lesson, that have yet to arrive."""
        self._presses.clear()
        if self._loading:
            self._loading = False
            self._session.errands.cancel("open")

    def press(self, direction: int) -> None:
        if self._loading and not self._session.errands.busy("open"):
            self.stop_waiting()  # Something else was opened in its place.
        if self._presses and self._presses[-1] != direction:
            self._presses.pop()
        else:
            self._presses.append(direction)
        self._take_presses()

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
        self._session.failed.emit(error)


def _without_words(page: Page) -> Page:
    return replace(page, title="", text="", question="", answer="")
