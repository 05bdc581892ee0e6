"""A seeded random user that drives the real window, and checks what it shows.

python -m tests.ui.random_user [--actions 20000] [--restarts 2000] [--seed 0]
"""

import argparse
import gc
import os
import random
import sys
import tempfile
import time
import traceback
import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QRectF, QSettings, qInstallMessageHandler
from PySide6.QtGui import QColor, QImage, QPainter, QRegion
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QLineEdit,
    QListWidget,
    QMenu,
    QSlider,
    QWidget,
)

from playground.core.dataset import Dataset
from playground.core.task import finish
from playground.files.lessons import built_in_lessons
from playground.files.samples import generate
from playground.session import edits, readings, verdicts
from playground.session.frame import fresh_frame
from playground.session.narration import narrate
from playground.ui import app, theme
from playground.ui.views.ink import Ink
from playground.ui.views.stage import Stage
from tests.ui.driver import LEFT, RIGHT, Driver

TYPED = [
    "1",
    "0.01",
    "30",
    "200",
    "0",
    "-1",
    "1e-12",
    "1e12",
    "abc",
    "",
    "1, 2, 0",
    "0 0 0",
    "1 -3",
]
NAMES = ["<b>x</b>", "=1+1", '"""', "a&b", "name " * 100]
WEIGHTS = {
    "click": 12,
    "drag": 10,
    "drag_point": 6,
    "half_drag": 2,
    "hover": 5,
    "zoom": 3,
    "undo": 6,
    "command": 16,
    "control": 26,
    "panel": 4,
    "menu": 3,
    "cursor": 2,
    "odd_data": 1.5,
    "lesson": 3,
    "file": 1.5,
    "resize": 0.3,
}


class RandomUser:
    def __init__(self, driver, seed, folder):
        self.user, self.window, self.session = driver, driver.window, driver.session
        self.random, self.folder = random.Random(seed), folder
        self.checks, self.postponed, self.last = 0, 0, ""
        self._fresh = None

    def act(self):
        """One action, often in mid-training; about one time in four, wait and check."""
        (self.last,) = self.random.choices(list(WEIGHTS), list(WEIGHTS.values()))
        getattr(self, self.last)()
        QApplication.processEvents()
        self._leave_dialogs()
        if self.random.random() < 0.25:
            self.check()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        assert not self.user.crashes, traceback.format_exception(self.user.crashes[0])
        self.user.failures.clear()

    def check(self):
        if self._still_working():
            self.postponed += 1
            return
        self.user.settle()
        self._leave_dialogs()
        if self.session.playback.playing:
            self.session.toggle_play()
        shown, scene = self.user.frame, self.session.scene
        assert not self.session.previewing
        assert (shown.experiment, shown.view) == (scene.experiment, scene.view)
        key = scene.experiment, scene.view.proof, scene.view.pairs
        if not self._fresh or self._fresh[0] != key:
            self._fresh = key, finish(fresh_frame(scene))
        fresh = replace(self._fresh[1], view=scene.view, position=scene.step)
        for ours, theirs in zip(shown.runs, fresh.runs, strict=True):
            assert (ours.outcome, len(ours.steps)) == (theirs.outcome, len(theirs.steps))
        for ours, theirs in zip(shown.contenders, fresh.contenders, strict=True):
            assert np.array_equal(ours.weights, theirs.weights)
        window = self.window
        assert window.captions.sentence.text() == narrate(fresh).text
        assert window.column.result.headline.text() == readings.headline(fresh, fresh.selected)
        assert window.column.result.best.text() == readings.best_possible(fresh)
        said = "".join(phrase.text for phrase in verdicts.verdict(fresh))
        assert window.plot.pill.verdict.accessibleName() == said
        assert window.column.settings.algorithm.currentData() == self.session.model.algorithm
        self._check_pixels(fresh)
        self.checks += 1

    def _still_working(self):
        """A run of minutes is not waited for, provided that it is getting somewhere."""
        end = time.monotonic() + 1
        self.user.until(lambda: self.session.idle or time.monotonic() > end)
        before = self.session.frame
        self.user.until(lambda: self.session.idle or self.session.frame.last != before.last)
        return self.session.frame.training

    def _check_pixels(self, fresh):
        canvas = self.user.canvas
        if canvas.by_keyboard or fresh.line or not canvas.isVisible():
            return  # The cursor and the handles are no part of a Frame.
        QApplication.sendEvent(canvas, QEvent(QEvent.Type.Leave))
        ours, theirs = (QImage(canvas.size(), QImage.Format.Format_RGB32) for _ in range(2))
        canvas.render(ours, QPoint(), QRegion(), QWidget.RenderFlag.DrawWindowBackground)
        theirs.fill(QColor(theme.current().paper))
        with QPainter(theirs) as painter:
            stage = Stage(fresh, QRectF(canvas.rect()), theme.current(), self.window.tools.cues)
            ink = Ink(painter, theme.current())
            stage.paint(ink, canvas.hint)
            stage.paint_pinned_probe(ink)
        assert ours == theirs, "the plot differs from a fresh drawing"

    def click(self):
        if self.user.canvas.isVisible():
            self.user.click(self.user.canvas, self._spot(), self._button())

    def drag(self, start=None):
        if self.user.canvas.isVisible():
            way = [start or self._spot(), self._spot(), self._spot(overshoot=8)]
            self.user.drag(self.user.canvas, *way, button=self._button())

    def drag_point(self):
        stage = self.user.canvas.stage
        if len(train := stage.frame.problem.train):
            x, y = stage.main.place(train.pick([self.random.randrange(len(train))]))[0]
            if stage.main.plot.contains(x, y):
                self.drag(QPoint(round(x), round(y)))

    def half_drag(self):
        """A command arrives while the button is still down."""
        canvas = self.user.canvas
        if canvas.isVisible():
            self.user.press(canvas, self._spot())
            self.user.move(canvas, self._spot())
            self.command()
            QApplication.processEvents()  # The command may have resized the canvas.
            self.user.move(canvas, self._spot())
            self.user.release(canvas, self._spot())

    def hover(self):
        target = self.random.choice([self.user.canvas, self.window.toolbar.chips])
        self.user.move(target, self._spot(target))

    def zoom(self):
        self.user.canvas.zoom(self.random.choice([0.8, 1.25, 1e-4, 1e4]), self._spot().toPointF())

    def undo(self):
        self.user.key(*self.random.choices(["Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z"], k=3))

    def command(self):
        actions = [a for a in self.window.menu_bar.commands if a.iconText() != "Quit"]
        presenting = self.window.appearance.presenting
        if presenting and self.random.random() < 0.5:
            self.window.present(False)
        else:
            self.random.choice(actions).trigger()

    def control(self):
        kinds = QAbstractButton | QComboBox | QLineEdit | QSlider | QListWidget
        found = [w for w in self.window.centralWidget().findChildren(QWidget) if w.isVisible()]
        found = [w for w in found if isinstance(w, kinds) and w.isEnabled()]
        # A button with a menu would wait in a loop of its own.
        found = [w for w in found if not (hasattr(w, "menu") and w.menu())]
        settings = self.window.column.settings
        control = self.random.choice(
            [*found, *[settings.algorithm] * 3, self.window.transport.timeline]
        )
        if not control.isVisible():
            return
        if isinstance(control, QComboBox):
            self.user.choose(control, control.itemData(self.random.randrange(control.count())))
        elif isinstance(control, QLineEdit):
            self.user.type(control, self.random.choice(TYPED))
        elif isinstance(control, QAbstractButton):
            self.user.click(control)
        else:
            self.user.drag(control, self._spot(control), self._spot(control))

    def panel(self):
        if (panel := self.window.panels.shown) and panel.isVisible():
            self.user.click(panel, self._spot(panel))

    def menu(self):
        menu = self.window.toolbar.data.menu()
        menu.aboutToShow.emit()
        self._pick_from(menu)

    def cursor(self):
        keys = ["K", "Left", "Up", "Shift+Down", "Return", "Shift+Return", "N", "Del"]
        self.user.canvas.setFocus()
        self.user.key(*self.random.choices(keys, k=5), "Esc")

    def odd_data(self):
        draw, seed = self.random.choice, self.random.randrange(1000)
        classes = draw([2, 2, 2, 3, 3, 5, 32])
        made = generate(
            draw([64, 100, 700]) if classes < 5 else 64, classes, 1.0, draw([0, 0, 1, 6]), seed
        )
        values = made.values * draw([1, 1e-12, 1e12, 0]) + draw([0, 0, 0, 1e6])
        names = [f"{draw(NAMES)}{k}" for k in range(classes)]
        columns = [f"{draw(NAMES)}{j}" for j in range(len(made.columns))]
        dataset = Dataset.of(draw(NAMES), columns, names, values, made.labels)
        edits.show_dataset(self.session, dataset, tuple(range(len(columns))))

    def lesson(self):
        if self.random.random() < 0.2:
            # The million points have a test of their own.
            self.window.lessons.start(self.random.choice(built_in_lessons()[:-2]).id)
        else:
            self.user.key(self.random.choice(["PgDown", "PgDown", "PgUp"]))

    def file(self):
        documents, choice = self.window.documents, self.random.random()
        written = sorted(self.folder.glob("*.playground")) + sorted(self.folder.glob("*.csv"))
        with self.session.reporting():
            if choice < 0.3:
                documents.save_to(self.folder / f"{self.random.randrange(3)}.playground")
            elif choice < 0.6 and written:
                documents.open_file(self.random.choice(written))
            else:
                suffix = self.random.choice([".png", ".svg", ".pdf", ".csv", ".py"] * 3 + [".gif"])
                self.window.exports.write(self.folder / f"export{suffix}")

    def resize(self):
        if not self.window.isFullScreen():
            self.window.resize(*self.random.choice([(1280, 680), (960, 600), (1500, 900)]))

    def _pick_from(self, menu):
        self.random.choice([action for action in menu.actions() if action.text()]).trigger()

    def _leave_dialogs(self):
        for widget in QApplication.topLevelWidgets():
            if widget.isVisible() and isinstance(widget, QMenu):
                widget.close()
                self._pick_from(widget)
            elif widget.isVisible() and isinstance(widget, QDialog):
                importing = widget is self.window.documents.preview
                widget.accept() if importing else widget.reject()
        if not self.window.isActiveWindow():
            self.window.activateWindow()
            QApplication.processEvents()

    def _spot(self, widget=None, overshoot=0):
        size = (widget or self.user.canvas).size()
        return QPoint(
            *(self.random.randrange(1 - overshoot, max(2, n + overshoot)) for n in size.toTuple())
        )

    def _button(self):
        return RIGHT if self.random.random() < 0.3 else LEFT


def restart_rapidly(user, times):
    """Restart a long run again and again, and leave it running."""
    edits.show_built_in(user.session, "overlapping-clouds")
    slow = replace(user.session.model.switched_to("logistic"), solver="sgd", max_steps=100_000)
    for k in range(times):
        user.session.commit_model(replace(slow, C=1.0 + k))
        QApplication.processEvents()
    newest = user.session.experiment
    user.until(lambda: user.session.frame.experiment == newest)
    assert user.session.frame.training


def _memory():
    """Resident memory needs Linux."""
    gc.collect()
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    megabytes = pages * os.sysconf("SC_PAGE_SIZE") / 2**20
    widgets = len(QApplication.allWidgets())
    return f"{megabytes:.0f} MB, {len(gc.get_objects()):,} objects, {widgets} widgets"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=20_000)
    parser.add_argument("--restarts", type=int, default=2_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    warnings.simplefilter("error")
    faults = []
    sys.excepthook = lambda *error: faults.append("".join(traceback.format_exception(*error)))
    qInstallMessageHandler(
        lambda kind, context, text: text.startswith("This plugin does not") or faults.append(text)
    )
    app.start_qt()
    with tempfile.TemporaryDirectory() as folder:
        settings = QSettings(f"{folder}/settings/settings.ini", QSettings.Format.IniFormat)
        user = Driver(app.open_window(settings)).settle()
        walker, failed = RandomUser(user, options.seed, Path(folder)), 0
        for action in range(1, options.actions + 1):
            try:
                walker.act()
            except Exception:
                faults.append(traceback.format_exc())
                user.failures.clear()
            if faults:
                print(f"Action {action}, {walker.last}: {faults[0]}", flush=True)
                failed += 1
                faults.clear()
            if action % 1000 == 0:
                checks = f"{walker.checks:,} checks ({walker.postponed} put off)"
                print(f"{action:,} actions, {checks}, {_memory()}", flush=True)
        restart_rapidly(user, options.restarts)
        user.window.shut_down()
    print(*faults, f"{failed + len(faults)} faults", sep="\n")
    return 1 if failed or faults else 0


if __name__ == "__main__":
    sys.exit(main())
