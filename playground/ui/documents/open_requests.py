"""Files that Finder asks the program to open. It sends an event, and gives no argument."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QWidget


class OpenRequests(QObject):
    """The event of a launch waits for the event loop, so this only has to exist before that."""

    def __init__(self, window: QWidget, open_file: Callable[[Path], object]) -> None:
        super().__init__(window)
        self._window, self._open_file = window, open_file
        self._waiting: Path | None = None
        self._timer = QTimer(self, interval=100)
        self._timer.timeout.connect(self._open)

    def listen(self, app: QApplication) -> None:
        """Every event of the program then passes through Python, so call it only on a Mac."""
        app.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent) or not event.file():
            return False
        self._waiting = Path(event.file())
        self._timer.start()
        return True

    def _open(self) -> None:
        """Not behind a dialog, whose answer is about what the window shows now."""
        if self._waiting and not QApplication.activeModalWidget():
            path, self._waiting = self._waiting, None
            self._timer.stop()
            self._window.setWindowState(
                self._window.windowState() & ~Qt.WindowState.WindowMinimized
            )
            self._open_file(path)
