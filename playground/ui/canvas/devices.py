"""Sorts the events of a touch screen, a pen and a trackpad."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import (
    QInputDevice,
    QMouseEvent,
    QNativeGestureEvent,
    QPointingDevice,
    QTabletEvent,
    QTouchEvent,
)
from PySide6.QtWidgets import QWidget

from playground.session.background.worker import workers_held
from playground.session.session import Session
from playground.ui.canvas.pointer import MOUSE, PEN, PEN_ERASER
from playground.ui.canvas.touch import Surface, Touch

_TOUCH_SCREEN = QInputDevice.DeviceType.TouchScreen
_PEN_ENDS = {QPointingDevice.PointerType.Pen: PEN, QPointingDevice.PointerType.Eraser: PEN_ERASER}


class Devices:
    """Qt makes a click of a touch or a pen that is ignored, which a button on the plot needs."""

    def __init__(self, session: Session, surface: Surface, widget: QWidget) -> None:
        self._surface, self._widget = surface, widget
        self._touch = Touch(session, surface)
        widget.setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)

    def take(self, event: QEvent) -> bool:
        """Says whether it has dealt with the event."""
        if isinstance(event, QMouseEvent):
            return event.deviceType() == _TOUCH_SCREEN  # The touch itself has been seen.
        if isinstance(event, QTouchEvent):
            event.setAccepted(self._take_touch(event))
        elif isinstance(event, QTabletEvent):
            event.setAccepted(self._take_pen(event))
        elif isinstance(event, QNativeGestureEvent):
            zooms = event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
            if zooms and not self._surface.pointer.pressing:
                self._surface.zoom(1 / max(1 + event.value(), 0.1), event.position())
        else:
            return False
        return True

    def press(self, event: QMouseEvent | QTabletEvent) -> None:
        secondary = event.button() == Qt.MouseButton.RightButton
        if secondary or event.button() == Qt.MouseButton.LeftButton:
            device = _PEN_ENDS.get(event.pointerType(), MOUSE)
            self._surface.press_at(event.position(), device, secondary)

    def _take_touch(self, event: QTouchEvent) -> bool:
        """Not the fingers on a trackpad, on a button, or of the hand that holds a pen."""
        if event.deviceType() != _TOUCH_SCREEN:
            return False
        if event.type() == QEvent.Type.TouchBegin:
            on_button = self._widget.childAt(event.points()[0].position().toPoint())
            if on_button or self._surface.pointer.pressing:
                return False
            self._widget.setFocus()
        with workers_held():
            self._touch.take(event)
        return True

    def _take_pen(self, event: QTabletEvent) -> bool:
        if self._widget.childAt(event.position().toPoint()) and not self._surface.pointer.pressing:
            return False
        if event.type() == QEvent.Type.TabletMove:
            with workers_held():
                self._surface.move_to(event.position())
        elif event.type() == QEvent.Type.TabletPress:
            self._widget.setFocus()
            self.press(event)
        elif event.type() == QEvent.Type.TabletRelease and not event.buttons():
            self._surface.release()
        return True
