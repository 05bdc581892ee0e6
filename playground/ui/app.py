"""Starts Qt and opens the window."""

import gc
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QEvent, QSettings, QTimer
from PySide6.QtWidgets import QApplication

from playground.core.limits import BadInput
from playground.core.scene import Scene
from playground.files.lessons.lesson import Lesson
from playground.files.saved import SavedScene
from playground.files.source_table import SourceTable
from playground.session.edits import first_scene
from playground.ui.base.appearance import icon
from playground.ui.documents.open_requests import OpenRequests
from playground.ui.warm_up import WarmUp
from playground.ui.window import Window

_DISPLAYS = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
_HINT = "Click to add a ×, right-click to add a ○, and drag any point. Space plays."


def run(
    scene: Scene | None = None,
    path: Path | None = None,
    lesson: str | Lesson | None = None,
    table: SourceTable | None = None,
    waiting: Sequence[SavedScene] = (),
    unread: SourceTable | None = None,
    notes: Sequence[str] = (),
) -> int:
    """`path` is the saved file of `scene` and `waiting`, or the file of a `lesson` that is no id.

    `table` is where the points of `scene` were imported from. An `unread` table needs a choice,
    which its preview asks for. `notes` are shown over the plot.
    """
    with running_qt() as app:
        # A file on every platform, because autosaves and lesson drafts go in folders beside it.
        settings = QSettings(
            QSettings.Format.IniFormat, QSettings.Scope.UserScope, "linear-playground", "settings"
        )
        window = open_window(settings, scene, path, lesson, table, waiting)
        sys.excepthook = lambda kind, error, trace: window.report(error)
        window.closed.connect(app.exit)
        if sys.platform == "darwin":
            open_file = window.session.guarded(window.documents.opener.open_file)
            OpenRequests(window, open_file).listen(app)
        if notes:
            window.canvas.hint = ""
            window.plot.notice.say_first(" ".join(notes))
        if unread:
            window.documents.opener.preview_table(unread.path, unread.choices)
        try:
            return app.exec()
        finally:
            window.shut_down()
            window.deleteLater()
            app.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@contextmanager
def running_qt() -> Iterator[QApplication]:
    """Fit the interpreter for a window, and put it back for the program that opened one."""
    if threading.current_thread() is not threading.main_thread():
        raise BadInput("The window must be opened from the main thread.")
    collecting, interval, hook = gc.isenabled(), sys.getswitchinterval(), sys.excepthook
    app = start_qt()
    received: list[int] = []

    def stop(number: int, frame: object) -> None:
        received.append(number)
        app.exit()

    handlers = {number: signal.signal(number, stop) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield app
    finally:
        for number, handler in handlers.items():
            signal.signal(number, signal.SIG_DFL if handler is None else handler)
        sys.excepthook = hook
        sys.setswitchinterval(interval)
        gc.unfreeze()
        gc.collect()  # Here, and not later on some other thread of that program.
        if collecting:
            gc.enable()
    if signal.SIGINT in received:
        raise KeyboardInterrupt  # Now that the work is put away.


def start_qt() -> QApplication:
    """Qt allows one application for the whole life of a process."""
    if not isinstance(app := QApplication.instance(), QApplication):
        # Without a display, Qt would end the whole process, a notebook's included.
        if sys.platform == "linux" and not any(map(os.environ.get, _DISPLAYS)):
            raise BadInput("There is no display to open a window on.")
        app = QApplication(sys.argv[:1])
    # A collection on a worker could free a QObject there, which crashes; so only the GUI collects.
    gc.disable()
    if not app.findChild(QTimer, "collector"):
        collector = QTimer(app, interval=500)
        collector.setObjectName("collector")
        collector.timeout.connect(collect_garbage)
        collector.start()
    # A worker in a Python loop hands the GIL back to the GUI after this long.
    sys.setswitchinterval(0.001)
    app.setApplicationName("linear-playground")
    app.setApplicationDisplayName("Linear Playground")
    app.setStyle("Fusion")
    app.setWindowIcon(icon("app", ""))
    return app


def open_window(
    settings: QSettings,
    scene: Scene | None = None,
    path: Path | None = None,
    lesson: str | Lesson | None = None,
    table: SourceTable | None = None,
    waiting: Sequence[SavedScene] = (),
) -> Window:
    window = Window(scene or first_scene(), settings)
    window.session.document.table = table
    try:
        if isinstance(lesson, str):
            window.lessons.start(lesson)
        elif path and lesson:
            window.lessons.show_file(path, lesson)
        elif path:
            window.documents.adopt(path, waiting)
        else:
            window.session.toggle_play()
            window.canvas.hint = "" if scene else _HINT
    except BaseException:
        window.shut_down()
        raise
    window.place_on_screen()
    window.show()
    window.documents.recovery.offer()
    if not window.plot.notice.isHidden():
        window.canvas.hint = ""  # The offer stands in its place.
    WarmUp(window, window.session)
    # What start-up made lives to the end, and need not be searched at each collection.
    gc.freeze()
    return window


def collect_garbage() -> None:
    """The collector's own schedule, kept from a timer."""
    young, middle, old = gc.get_count()
    if young > 700:
        gc.collect(2 if old >= 10 else 1 if middle >= 10 else 0)
