"""A seeded random user that drives the real window, and checks what it shows.

OPENBLAS_NUM_THREADS=1 python -m tests.ui.random_user [--actions N] [--restarts N] [--seed N]

With --locked it never stays long away from a lesson whose pages have random locks.

The program sets that variable for itself. Without it, fits on a busy machine run into time-outs.
"""

import argparse
import ctypes
import gc
import os
import random
import sys
import tempfile
import traceback
import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QSettings, Qt, qInstallMessageHandler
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

from playground.core.data.dataset import Dataset
from playground.core.decision import Thresholds
from playground.core.locks import Locks
from playground.core.scene import pictures_for
from playground.files.lessons import built_in_lessons
from playground.files.lessons.lesson import Lesson, Page, as_lesson_data
from playground.files.samples import generate
from playground.session import edits
from playground.ui import app
from playground.ui.base.popover import open_popover
from playground.ui.lessons.open_lesson import OpenLesson
from playground.ui.menus.data_menus import pop_up_axis
from playground.ui.pictures.images.picture import ImagesPicture
from playground.ui.presenting.buttons import MenuButton
from tests.datasets import dataset_of, names_of, values_of
from tests.ui.driver import LEFT, RIGHT, Driver
from tests.ui.witness import Witness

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
SENTENCES = ["Great sound, bad battery", "", "zzz", "<b>good</b> & 1", "not good " * 60, "?!"]
HASTE = 1 / 3  # How often the next action comes at once, in mid-training.
REPORT_EVERY = 250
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
    "odd_table": 1.5,
    "popover": 7,
    "test_rows": 2,
    "class_menu": 1.5,
    "axis_menu": 1.5,
    "threshold": 2,
    "ask": 2,
    "sentence": 2,
    "draw": 2,
    "number": 1,
    "table": 3,
    "lesson": 3,
    "locked_lesson": 0.5,
    "file": 1.5,
    "resize": 0.3,
    "discard": 0.1,
}


class RandomUser:
    def __init__(self, driver, seed, folder, locked=False):
        self.user, self.window, self.session = driver, driver.window, driver.session
        self.random, self.folder = random.Random(seed), folder
        self.witness, self.actions, self.last = Witness(driver), 0, ""
        self.locked, self.locked_actions = locked, 0
        self._given = {}  # By the id of a page that has random locks.

    def turn(self):
        """An action and its check. Some turns open with actions that nothing waits for."""
        self.act()
        while self.random.random() < HASTE:
            self.act()
        self.witness.wait()
        self._leave_dialogs()
        self.witness.check()
        self._clear_up()

    def act(self):
        (self.last,) = self.random.choices(list(WEIGHTS), list(WEIGHTS.values()))
        if self.locked and not self._locked_page() and self.random.random() < 0.5:
            self.last = "locked_lesson"
        self.actions += 1
        self.locked_actions += bool(self._locked_page())
        getattr(self, self.last)()
        QApplication.processEvents()
        self._leave_dialogs()
        self._clear_up()

    def _clear_up(self):
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        assert not self.user.crashes, traceback.format_exception(self.user.crashes[0])
        self.user.failures.clear()
        self._check_locks()

    def _locked_page(self):
        lessons = self.window.lessons
        if lessons.is_unlocked:  # Edits that are made now outlast the locks' return.
            for page in lessons.player.opened.lesson.pages:
                self._given.pop(page.id, None)
        player = lessons.player.page_player
        return player.page if player and self._given.get(player.page.id) is player.page else None

    def _check_locks(self):
        """Against the page's own scene, by plain comparisons and not by those of `Locks`."""
        if not (page := self._locked_page()):
            return
        locks, given, found = page.locks, page.scene.experiment, self.session.experiment
        assert self.session.locks == locks
        if locks.points or locks.positions:
            (places, labels), (now, labels_now) = _labeled(given), _labeled(found)
            assert np.array_equal(places, now, equal_nan=True)
            assert not locks.points or labels == labels_now
            assert given.selection.held_out == found.selection.held_out
        if locks.model:
            assert (given.models, given.features) == (found.models, found.features)
            assert given.seed == found.seed
        assert self.session.frame.verdict_hidden or not locks.verdict

    def click(self):
        if self.user.canvas.isVisible():
            self.user.click(self.user.canvas, self._spot(), self._button())

    def drag(self, start=None):
        if self.user.canvas.isVisible():
            way = [start or self._spot(), self._spot(), self._spot(overshoot=8)]
            self.user.drag(self.user.canvas, *way, button=self._button())

    def drag_point(self):
        plot_layout = self.user.canvas.plot_layout
        if len(train := plot_layout.frame.problem.train):
            x, y = plot_layout.main.place(train.pick([self.random.randrange(len(train))]))[0]
            if plot_layout.main.plot.contains(x, y):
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
        actions = [action for action in actions if action.isVisible()]
        presenting = self.window.appearance.presenting
        if presenting and self.random.random() < 0.5:
            self.window.present(False)
        else:
            self.random.choice(actions).trigger()

    def control(self, within=None):
        kinds = QAbstractButton | QComboBox | QLineEdit | QSlider | QListWidget
        area = within or self.window.centralWidget()
        found = [w for w in area.findChildren(QWidget) if w.isVisible()]
        found = [w for w in found if isinstance(w, kinds) and w.isEnabled()]
        # A button with a menu would wait in a loop of its own.
        found = [w for w in found if not (hasattr(w, "menu") and w.menu())]
        found = [w for w in found if not isinstance(w, MenuButton)]  # Its menu would stay open.
        settings = self.window.sidebar.settings
        favorites = [] if within else [*[settings.algorithm] * 3, self.window.playback_bar.timeline]
        control = self.random.choice([*found, *favorites])
        if not control.visibleRegion().contains(control.rect().center()):  # As when scrolled away.
            return
        if isinstance(control, QComboBox):
            self.user.choose(control, control.itemData(self.random.randrange(control.count())))
        elif isinstance(control, QLineEdit):
            self.user.type(control, self.random.choice(TYPED))
        elif isinstance(control, QAbstractButton):
            self.user.click(control)
        else:
            self.user.drag(control, self._spot(control), self._spot(control))

    def popover(self):
        """Choose the label, the columns or the optimizer. It is sometimes left open."""
        sidebar = self.window.sidebar
        buttons = (
            sidebar.sentence.label,
            sidebar.sentence.columns,
            sidebar.settings.optimizer_button,
        )
        if (button := self.random.choice(buttons)).isVisible():
            self.user.click(button)
        for _ in range(self.random.randrange(1, 4)):
            QApplication.processEvents()
            if popover := open_popover(self.window):
                self.control(within=popover)
        if self.random.random() < 0.8:
            self.user.key("Esc")

    def test_rows(self):
        written = sorted(self.folder.glob("*.csv"))
        if written and self.random.random() < 0.3:
            self.window.documents.held_out_file.read(self.random.choice(written))
        else:
            self._pick_from(self.window.sidebar.result.test_menu)

    def class_menu(self):
        if chips := [chip for chip in self.window.toolbar.chips.chips if chip.isVisible()]:
            self._pick_from(self.random.choice(chips).actions_menu)

    def axis_menu(self):
        if not self.session.experiment.axes:
            return
        axis = self.random.randrange(len(self.session.experiment.axes))
        pop_up_axis(self.window, self.session, axis, self.window.mapToGlobal(QPoint()))

    def threshold(self):
        chosen = self.random.choice([(0.5, 0), (0.2, -1), (0.9, 0.5), (1e-9, 1e9)])
        self.session.commit(self.session.experiment.with_thresholds(Thresholds(*chosen)))

    def ask(self):
        self.window.tools.choose_tool("ask")
        self.click()
        self.window.tools.choose_tool("pointer")

    def sentence(self):
        if not (field := self.window.plot.sentence).isVisible():
            edits.show_built_in(self.session, "reviews")
            self.witness.wait()
        if field.isVisible():
            self.user.type(field, self.random.choice(SENTENCES))

    def draw(self):
        """A stroke on the pad, or a click on a mistake."""
        canvas = self.user.canvas
        if "images" not in pictures_for(self.session.experiment):
            edits.show_built_in(self.session, "digits")
            self.witness.wait()
        if canvas.isVisible() and isinstance(picture := canvas.plot_layout.main, ImagesPicture):
            start = self.random.choice([picture.pad.center()] * 20 + picture.stops)
            self.drag(start.toPoint())

    def number(self):
        edits.show_built_in(self.session, self.random.choice(["houses", "diabetes"]))

    def table(self):
        """Sort the table of points, type in a cell, and add or delete a row."""
        self.window.points.show_table()
        QApplication.processEvents()
        table = self.window.points.table
        cells, model = table.cells, table.model
        if not cells.isVisible():
            return
        if self.random.random() < 0.3:
            table.sort_by(self.random.randrange(model.columnCount()))
        if model.rowCount():
            at = map(self.random.randrange, (model.rowCount(), model.columnCount()))
            cells.setCurrentIndex(cell := model.index(*at))
            if model.flags(cell) & Qt.ItemFlag.ItemIsEditable:
                model.setData(cell, self.random.choice(TYPED + NAMES), Qt.ItemDataRole.EditRole)
        self.random.choice([table.add, table.delete, table.hide, table.hide])()

    def panel(self):
        if (panel := self.window.panels.shown) and panel.isVisible():
            self.user.click(panel, self._spot(panel))

    def menu(self):
        self._pick_from(self.window.toolbar.data.menu())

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
        values = values_of(made) * draw([1, 1e-12, 1e12, 0]) + draw([0, 0, 0, 1e6])
        names = [f"{draw(NAMES)}{k}" for k in range(classes)]
        columns = [f"{draw(NAMES)}{j}" for j in range(len(names_of(made)))]
        dataset = Dataset.of(draw(NAMES), columns, names, values, made.target.y)
        edits.show_dataset(self.session, dataset, tuple(range(len(columns))))

    def odd_table(self):
        """Categories, text, missing values and a rare class, with any column as the label."""
        draw, rows = self.random.choices, self.random.choice([3, 12, 60, 700])
        columns = {
            "outcome": draw(["0", "1", None], [20, 3, 1], k=rows),
            "port": draw([*NAMES[:3], None], [9, 9, 1, 1], k=rows),
            "student": draw(["no", "yes"], k=rows),
            "year": draw([2004, 2005], k=rows),
            "age": [draw([self.random.uniform(1, 80), None], [9, 1])[0] for _ in range(rows)],
            "fare": [self.random.expovariate(0.01) for _ in range(rows)],
            "note": draw(SENTENCES[:4], k=rows),
            "person": [f"person {k}" for k in range(rows)],
        }
        with self.session.reporting():
            label = self.random.choice(["outcome", "outcome", "port", "age"])
            edits.show_dataset(self.session, dataset_of(label, text=("note", "person"), **columns))

    def lesson(self):
        if self.random.random() < 0.2:
            # The million points have a test of their own.
            self.window.lessons.start(self.random.choice(built_in_lessons()[:-1]).id)
        else:
            self.user.key(self.random.choice(["PgDown", "PgDown", "PgUp"]))

    def locked_lesson(self):
        """Pages of the points on screen, and of the same again."""
        scene, pages = self.session.scene, []
        scene = replace(
            scene,
            experiment=replace(scene.experiment, dataset=as_lesson_data(scene.experiment.dataset)),
        )
        for _ in range(4):
            locks = Locks(*(self.random.random() < share for share in (0.4, 0.4, 0.5, 0.5)))
            pages.append(Page(scene, "Locked", play="none", locks=locks))
        self._given |= {page.id: page for page in pages}
        self.window.lessons.player.begin(OpenLesson(Lesson("Homework", tuple(pages))))

    def file(self):
        documents, choice = self.window.documents, self.random.random()
        written = sorted(self.folder.glob("*.playground")) + sorted(self.folder.glob("*.csv"))
        with self.session.reporting():
            if choice < 0.3:
                documents.save_to(self.folder / f"{self.random.randrange(3)}.playground")
            elif choice < 0.6 and written:
                documents.opener.open_file(self.random.choice(written))
            else:
                suffix = self.random.choice([".png", ".svg", ".pdf", ".csv", ".py"] * 3 + [".gif"])
                self.window.exports.write(self.folder / f"export{suffix}")

    def discard(self):
        """Edited data sets are the user's work, and take memory until the user lets them go."""
        self.session.discard(self.session.waiting)

    def resize(self):
        if not self.window.isFullScreen():
            self.window.resize(*self.random.choice([(1280, 680), (960, 600), (1500, 900)]))

    def _pick_from(self, menu):
        menu.aboutToShow.emit()
        if not (actions := [a for a in menu.actions() if a.text() and a.isVisible()]):
            return
        if (action := self.random.choice(actions)).menu():
            self._pick_from(action.menu())
        else:
            action.trigger()

    def _leave_dialogs(self):
        for widget in [each for each in QApplication.topLevelWidgets() if each.isVisible()]:
            if isinstance(widget, QMenu):
                widget.close()
                self._pick_from(widget)
        for widget in QApplication.topLevelWidgets():
            if widget.isVisible() and isinstance(widget, QDialog):
                importing = widget is self.window.documents.opener.preview
                widget.accept() if importing else widget.reject()
        if not self.window.isActiveWindow():
            self.window.activateWindow()
            QApplication.processEvents()

    def _spot(self, widget=None, overshoot=0):
        """In mid-layout a widget can reach past the window, where no mouse does."""
        widget = widget or self.user.canvas
        room = self.window.rect().bottomRight() - widget.mapTo(self.window, QPoint())
        ends = zip(widget.size().toTuple(), room.toTuple(), strict=True)
        return QPoint(
            *(
                self.random.randrange(1 - overshoot, max(2, min(n + overshoot, most)))
                for n, most in ends
            )
        )

    def _button(self):
        return RIGHT if self.random.random() < 0.3 else LEFT


def _labeled(experiment):
    """The cells of the points that are shown and have a label, and those labels."""
    dataset = experiment.dataset
    rows = np.flatnonzero(dataset.target.known & ~dataset.target.hidden)
    others = [each for j, each in enumerate(dataset.table.columns) if j != dataset.label]
    labels = [dataset.table[dataset.label].text(row) for row in rows.tolist()]
    return np.array([each.cells[rows] for each in others]), labels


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


class _Heap(ctypes.Structure):
    """glibc's struct mallinfo2."""

    _NAMES = "arena ordblks smblks hblks mapped usmblks fsmblks used free keepcost"
    _fields_ = tuple((name, ctypes.c_size_t) for name in _NAMES.split())


def _memory(session):
    """This needs Linux and glibc, which keeps freed memory resident for later use."""
    gc.collect()
    resident = int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = _Heap
    heap = mallinfo()
    return (
        f"{resident >> 20} MB resident, heap {heap.used + heap.mapped >> 20} MB in use and "
        f"{heap.free >> 20} MB free, {len(gc.get_objects()):,} objects, "
        f"{len(QApplication.allWidgets())} widgets, {len(session.waiting)} scenes waiting"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=20_000)
    parser.add_argument("--restarts", type=int, default=2_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--locked", action="store_true")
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
        walker, failed = RandomUser(user, options.seed, Path(folder), options.locked), 0
        while walker.actions < options.actions:
            reports = walker.actions // REPORT_EVERY
            try:
                walker.turn()
            except Exception:
                faults.append(traceback.format_exc())
                user.failures.clear()
            if faults:
                data = user.dataset.name[:20]
                print(f"Action {walker.actions}, {walker.last}, {data}: {faults[0]}", flush=True)
                failed += 1
                faults.clear()
            if walker.actions // REPORT_EVERY > reports:
                witness = walker.witness
                checks = f"{witness.checks:,} checks ({witness.unfinished} in mid-run)"
                print(f"{walker.actions:,} actions, {checks}, {_memory(user.session)}", flush=True)
        print(f"{walker.locked_actions:,} actions were on pages with random locks")
        user.window.lessons.close_lesson()
        restart_rapidly(user, options.restarts)
        user.window.shut_down()
    print(*faults, f"{failed + len(faults)} faults", sep="\n")
    return 1 if failed or faults else 0


if __name__ == "__main__":
    sys.exit(main())
