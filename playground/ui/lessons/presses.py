"""Presses of the page keys, which wait for a lesson that is loading and for a page's training."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from playground.core.task import Task
from playground.session.session import Session
from playground.ui.dialogs.opening import Opening

FORWARD, BACK = 1, -1

T = TypeVar("T")


class Presses:
    """`take` acts on a press, or says False if it must wait."""

    def __init__(self, session: Session, opening: Opening, take: Callable[[int], bool]) -> None:
        self._session, self._opening, self._take = session, opening, take
        self._waiting: deque[int] = deque()
        self._loading = False  # What is being opened is a lesson.
        session.framed.connect(lambda: self._go_on())
        opening.canceled.connect(self._stop_loading)

    def add(self, direction: int) -> None:
        if self._waiting and self._waiting[-1] != direction:
            self._waiting.pop()
        else:
            self._waiting.append(direction)
        self._go_on()

    def hold_for(self, task: Task[T], done: Callable[[T], None]) -> None:
        self._opening.replace(task, partial(self._loaded, done), self._refused)
        self._loading = True

    def cancel(self) -> None:
        self._waiting.clear()
        if self._loading:
            self._opening.cancel()

    def _go_on(self) -> None:
        while self._waiting and not self._loading:
            direction = self._waiting.popleft()
            if not self._take(direction):
                self._waiting.appendleft(direction)
                return

    def _loaded(self, done: Callable[[T], None], found: T) -> None:
        self._loading = False
        done(found)
        self._go_on()

    def _stop_loading(self) -> None:
        """The presses were meant for a lesson that will not arrive."""
        if self._loading:
            self._loading = False
            self._waiting.clear()

    def _refused(self, error: Exception) -> None:
        self._stop_loading()
        self._session.report(error)


def drive_playback(session: Session, direction: int) -> None:
    """What a press does outside a lesson."""
    if direction == BACK:
        session.seek(0)
    elif session.playback.playing:
        session.seek(None)
    else:
        session.toggle_play()
