"""Imports what the first chart or table needs, at moments when nobody is waiting.

A worker must not do this. PySide keeps its types in a table that Qt reads without the GIL, so a
class that is made on another thread can crash the window.
"""

from collections.abc import Iterator
from importlib import import_module

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QGuiApplication

from playground.session.session import Session

_QUIET_MS = 1000
_TURN_MS = 10
_TYPES_A_TURN = 10
# The parts that need no Qt go first, which shortens the one long step.
_MODULES = (
    "pydoc",
    "multiprocessing.connection",
    "playground.files.tables",
    "playground.ui.dialogs.import_preview",
    "pyqtgraph",
)


class WarmUp(QObject):
    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        self._quiet = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self._steps = self._work()
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._advance)
        self._timer.start(_QUIET_MS)
        for signal in (session.changed, session.framed, session.moved):
            signal.connect(self._disturb)

    def _disturb(self) -> None:
        self._quiet.start()

    def _in_use(self) -> bool:
        at_work = QGuiApplication.mouseButtons() or QGuiApplication.modalWindow()
        return bool(at_work or self._quiet.isActive() or not self._session.idle)

    def _advance(self) -> None:
        self._timer.setInterval(_TURN_MS)
        if not next(self._steps, False):
            self._timer.stop()
            self.deleteLater()

    def _work(self) -> Iterator[bool]:
        # PySide makes each type at its first use, and pyqtgraph uses all of them at once.
        for module in (QtCore, QtGui, QtWidgets):
            for count, name in enumerate(dir(module)):
                getattr(module, name)
                if count % _TYPES_A_TURN == 0:
                    yield True
        for name in _MODULES:
            while self._in_use():
                yield True
            import_module(name)
            yield True
