"""Starts Qt and opens the window."""

import gc
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QSettings, QTimer
from PySide6.QtWidgets import QApplication

from playground.core.scene import Scene
from playground.files.lessons.deck import Deck
from playground.files.saved import SavedScene
from playground.files.source_table import SourceTable
from playground.session.edits import first_scene
from playground.ui.appearance import icon
from playground.ui.warm_up import WarmUp
from playground.ui.window import Window

_HINT = "Click to add a ×, right-click to add a ○, and drag any point. Space plays."


def run(
    scene: Scene | None = None,
    path: Path | None = None,
    lesson: str | Deck | None = None,
    table: SourceTable | None = None,
    waiting: Sequence[SavedScene] = (),
) -> int:
    """`path` is the saved file of `scene` and `waiting`, or the file of a `lesson` that is no id.

    `table` is where the points of `scene` were imported from.
    """
    app = start_qt()
    # A file on every platform, because autosaves and lesson drafts go in folders beside it.
    settings = QSettings(
        QSettings.Format.IniFormat, QSettings.Scope.UserScope, "linear-playground", "settings"
    )
    window = open_window(settings, scene, path, lesson, table, waiting)
    sys.excepthook = lambda kind, error, trace: window.report(error)
    signal.signal(signal.SIGINT, lambda *_: app.exit())
    signal.signal(signal.SIGTERM, lambda *_: app.exit())
    app.aboutToQuit.connect(window.shut_down)
    return app.exec()


def start_qt() -> QApplication:
    # A collection on a worker could free a QObject there, which crashes; so only the GUI collects.
    gc.disable()
    # A worker in a Python loop hands the GIL back to the GUI after this long.
    sys.setswitchinterval(0.001)
    app = QApplication(sys.argv[:1])
    app.setApplicationName("linear-playground")
    app.setApplicationDisplayName("Linear Playground")
    app.setStyle("Fusion")
    app.setWindowIcon(icon("app", ""))
    collector = QTimer(app, interval=500)
    collector.timeout.connect(collect_garbage)
    collector.start()
    return app


def open_window(
    settings: QSettings,
    scene: Scene | None = None,
    path: Path | None = None,
    lesson: str | Deck | None = None,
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
    window.show()
    window.documents.recovery.offer()
    WarmUp(window, window.session)
    # What start-up made lives to the end, and need not be searched at each collection.
    gc.freeze()
    return window


def collect_garbage() -> None:
    """The collector's own schedule, kept from a timer."""
    young, middle, old = gc.get_count()
    if young > 700:
        gc.collect(2 if old >= 10 else 1 if middle >= 10 else 0)
