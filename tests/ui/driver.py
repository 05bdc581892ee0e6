"""Drives a window with real mouse and key events."""

import time

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from playground.core.limits import BadInput

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton


def name_of(action):
    """An entry's text without its mnemonic, and without the … that Qt 6.9 leaves on."""
    return action.iconText().replace("…", "")


def opened_by(action):
    """An entry's submenu, or None.

    PySide6 6.9 takes what `QAction.menu()` gives for deleted once Python lets go of the action.
    """
    return QMenu.menuInAction(action)


class Driver:
    def __init__(self, window):
        self.window, self.session, self.canvas = window, window.session, window.canvas
        self.failures = []
        self.stays_inside = False  # For a user who aims at widgets that are in mid-layout.
        self.session.failed.connect(self.failures.append)

    @property
    def crashes(self):
        return [error for error in self.failures if not isinstance(error, BadInput | OSError)]

    @property
    def frame(self):
        return self.settle().session.frame

    @property
    def dataset(self):
        return self.session.experiment.dataset

    @property
    def sentence(self):
        return self.settle().window.captions.sentence.text().replace("\N{NO-BREAK SPACE}", " ")

    @property
    def headline(self):
        return self.settle().window.sidebar.result.headline.text()

    @property
    def message(self):
        notice = self.settle().window.plot.notice
        return "" if notice.isHidden() else notice.message.text()

    def until(self, condition, seconds=60):
        deadline = time.monotonic() + seconds
        QApplication.processEvents()
        while not condition():
            assert time.monotonic() < deadline, "the window never got there"
            time.sleep(0.001)
            QApplication.processEvents()
        QApplication.processEvents()
        return self

    def settle(self):
        return self.until(lambda: self.session.idle)

    def pixel(self, *values):
        """Where values of the first two features are, in the flat picture."""
        x, y = self.settle().canvas.plot_layout.main.axes.place(np.array(values, dtype=float))
        return QPoint(round(x), round(y))

    def pixel_of_row(self, row):
        problem = self.frame.problem
        part = problem.train if row in problem.train.rows else problem.test
        x, y = self.canvas.plot_layout.main.place(part.pick(np.flatnonzero(part.rows == row)))[0]
        return QPoint(round(x), round(y))

    def click(self, widget, at=None, button=LEFT):
        """Through the window, as the system delivers it, so that focus moves as it would."""
        self.press(widget, at, button)
        self.release(widget, at, button)

    def press(self, widget, at=None, button=LEFT):
        assert widget.isVisible()
        QTest.mousePress(*self._aim(widget, at, button))

    def release(self, widget, at=None, button=LEFT):
        QTest.mouseRelease(*self._aim(widget, at, button))

    def move(self, widget, at=None):
        handle, *_, position = self._aim(widget, at, LEFT)
        QTest.mouseMove(handle, position)

    def drag(self, widget, *way, button=LEFT):
        self.press(widget, way[0], button)
        for at in way[1:]:
            self.move(widget, at)
        self.release(widget, way[-1], button)

    def key(self, *keys):
        for key in keys:
            QTest.keySequence(self.window.windowHandle(), QKeySequence(key))

    def type(self, field, text):
        self.click(field)
        field.selectAll()
        QTest.keyClicks(field, text)
        QTest.keyClick(field, Qt.Key.Key_Return)

    def choose(self, combo, value):
        """As the popup of a combo box reports a choice."""
        assert combo.isVisible() and combo.findData(value) >= 0
        combo.setCurrentIndex(combo.findData(value))
        combo.activated.emit(combo.currentIndex())

    def pick(self, menu, text):
        """Click the entry of a menu that starts with this text."""
        if not menu.isVisible():
            menu.popup(self.window.mapToGlobal(QPoint(20, 20)))
        action = next(a for a in menu.actions() if a.iconText().startswith(text))
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        self.window.activateWindow()
        QApplication.processEvents()

    def _aim(self, widget, at, button):
        position = widget.mapTo(widget.window(), widget.rect().center() if at is None else at)
        if self.stays_inside:
            ends = zip(position.toTuple(), widget.window().size().toTuple(), strict=True)
            position = QPoint(*(min(max(n, 1), size - 1) for n, size in ends))
        return widget.window().windowHandle(), button, Qt.KeyboardModifier.NoModifier, position
