"""Touches a window as a touch screen or a pen does."""

from functools import cache

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QInputDevice, QPointingDevice, QTabletEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.driver import LEFT


@cache
def _screen():
    return QTest.createTouchDevice()


class Fingers:
    def __init__(self, widget):
        self._widget, self._down = widget, []

    def touch(self, *places):
        """Now these fingers are down: new ones land, known ones move, and the others lift."""
        window = self._widget.window()
        handle, places = window.windowHandle(), [self._widget.mapTo(window, at) for at in places]
        sequence = QTest.touchEvent(handle, _screen(), False)
        for k, at in enumerate(places):
            (sequence.move if k < len(self._down) else sequence.press)(k, at, handle)
        for k in range(len(places), len(self._down)):
            sequence.release(k, self._down[k], handle)
        self._down = places
        sequence.commit()
        return self

    def lift(self):
        return self.touch()


def tap(widget, at=None):
    assert widget.isVisible()
    Fingers(widget).touch(widget.rect().center() if at is None else at).lift()


def pen_event(widget, kind, at, end=QPointingDevice.PointerType.Pen):
    stylus, able = QInputDevice.DeviceType.Stylus, QInputDevice.Capability.Position
    device = QPointingDevice("pen", 1, stylus, end, able, 1, 2)
    none, place = Qt.MouseButton.NoButton, QPointF(at)
    button = none if kind == QEvent.Type.TabletMove else LEFT
    held = none if kind == QEvent.Type.TabletRelease else LEFT
    plain = Qt.KeyboardModifier.NoModifier
    event = QTabletEvent(kind, device, place, place, 0.5, 0, 0, 0, 0, 0, plain, button, held)
    QApplication.sendEvent(widget, event)
