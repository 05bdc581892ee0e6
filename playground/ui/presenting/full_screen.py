"""Keeps a presentation in step with the system's full screen."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QWidget

# The system reports each change late, so a report may be about one that is already undone.
_SETTLE_MS = 500


class FullScreen(QObject):
    def __init__(self, window: QWidget, left: Callable[[], object]) -> None:
        """`left` is called when the system ends the full screen, as a Mac's green button does."""
        super().__init__(window)
        self._window, self._left = window, left
        self._was_full = self._expected = False
        self._timer = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._timer.timeout.connect(self._check)

    def set(self, on: bool) -> None:
        """A window that filled the screen before the presentation still does after it."""
        window = self._window
        if on:
            self._was_full = self._expected = window.isFullScreen()
        if on != window.isFullScreen() and not self._was_full:
            window.setWindowState(window.windowState() ^ Qt.WindowState.WindowFullScreen)

    def notice_change(self, by_system: bool) -> None:
        if by_system:
            self._timer.start()
        else:
            self._expected = self._window.isFullScreen()

    def _check(self) -> None:
        if self._expected and not (self._window.isFullScreen() or self._window.isMinimized()):
            self._left()
