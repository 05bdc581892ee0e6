"""Presses of the page keys, each of which waits until the page can tell what it does."""

from collections import deque
from collections.abc import Callable

from playground.session.session import Session

FORWARD, BACK = 1, -1


class Presses:
    """`take` acts on a press, or says False if it must wait."""

    def __init__(self, take: Callable[[int], bool]) -> None:
        self._take = take
        self._waiting: deque[int] = deque()

    def add(self, direction: int) -> None:
        if self._waiting and self._waiting[-1] != direction:
            self._waiting.pop()
        else:
            self._waiting.append(direction)
        self.go_on()

    def go_on(self) -> None:
        while self._waiting:
            direction = self._waiting.popleft()
            if not self._take(direction):
                self._waiting.appendleft(direction)
                return

    def clear(self) -> None:
        self._waiting.clear()


def drive_playback(session: Session, direction: int) -> None:
    """What a press does outside a lesson."""
    if direction == BACK:
        session.seek(0)
    elif session.playback.playing:
        session.seek(None)
    else:
        session.toggle_play()
