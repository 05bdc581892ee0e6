"""Fingers on the plot. One acts as the mouse does, and two zoom and pan."""

from collections.abc import Callable
from typing import Protocol

from PySide6.QtCore import QEvent, QLineF, QObject, QPointF, QTimer
from PySide6.QtGui import QEventPoint, QTouchEvent

from playground.session.session import Session
from playground.ui.canvas import gestures
from playground.ui.canvas.pointer import FINGER, Device, Pointer
from playground.ui.pictures.picture import Picture
from playground.ui.pictures.plot_layout import PlotLayout

_HOLD_MS = 600
# A drag that has gone this far is meant, and another touch is a palm or a sleeve.
_DELIBERATE = 80
_LEAST_SPAN = 20


class Surface(Protocol):
    """The canvas, as fingers and a pen use it."""

    pointer: Pointer

    @property
    def plot_layout(self) -> PlotLayout | None: ...
    def press_at(self, position: QPointF, device: Device, secondary: bool = False) -> None: ...
    def move_to(self, position: QPointF) -> None: ...
    def release(self) -> None: ...
    def zoom(self, factor: float, position: QPointF | None = None) -> None: ...
    def probe_at(self, position: QPointF | None) -> None: ...


class Touch(QObject):
    """A finger presses only once it moves or lifts: until then it may be the first of two."""

    def __init__(self, session: Session, surface: Surface) -> None:
        super().__init__(session)
        self._session, self._surface = session, surface
        self._first: int | None = None  # The finger that acts as the mouse, until a pinch.
        self._start = QPointF()
        self._view_before = session.view
        self._pressed = self._held = self._deliberate = False
        self._pair: tuple[int, ...] = ()
        self._pinch: Callable[[QLineF], None] | None = None
        self._hold = QTimer(self, singleShot=True, interval=_HOLD_MS)
        self._hold.timeout.connect(self._probe)

    def take(self, event: QTouchEvent) -> None:
        places = {point.id(): point.position() for point in event.points()}
        down = sorted(p.id() for p in event.points() if p.state() != QEventPoint.State.Released)
        if event.type() == QEvent.Type.TouchBegin:
            self._first, self._start = next(iter(places.items()))
            self._view_before, self._pair = self._session.view, ()
            self._pressed = self._held = self._deliberate = False
            self._hold.start()
        if event.type() == QEvent.Type.TouchCancel:
            self._take_back()
        elif len(down) > 1 and not self._deliberate:
            self._take_back()
            self._follow_pair(tuple(down[:2]), QLineF(places[down[0]], places[down[1]]))
        elif self._first in places:
            self._follow_finger(places[self._first], lifted=self._first not in down)
        else:
            self._pair = ()

    def _follow_finger(self, position: QPointF, lifted: bool) -> None:
        surface, way = self._surface, (position - self._start).manhattanLength()
        taps = lifted and not self._held
        if not self._pressed and (taps or way >= FINGER.wobble):
            self._hold.stop()
            self._pressed = True
            surface.press_at(self._start, FINGER)
        if self._pressed:
            surface.move_to(position)
            self._deliberate |= surface.pointer.holds_something and way >= _DELIBERATE
        if lifted:
            surface.release()
            self._end()

    def _take_back(self) -> None:
        """Undo what the first finger has done alone."""
        if self._first is None:
            return
        if self._pressed:
            before = self._view_before
            self._surface.pointer.cancel()
            self._session.look(
                drawing=before.drawing, selected=before.selected, yaw=before.yaw, pitch=before.pitch
            )
        self._end()

    def _end(self) -> None:
        self._first = None
        self._hold.stop()
        self._surface.probe_at(None)

    def _probe(self) -> None:
        """A finger cannot hover, so one that rests shows the probe, and places nothing."""
        self._held = True
        self._surface.probe_at(self._start)

    def _follow_pair(self, pair: tuple[int, ...], span: QLineF) -> None:
        if pair != self._pair:
            self._pair, self._pinch = pair, None
            if plot_layout := self._surface.plot_layout:
                picture = plot_layout.picture_at(span.center()) or plot_layout.main
                self._pinch = _pinch(self._session, picture, span)
        elif self._pinch:
            self._pinch(span)


def _pinch(session: Session, picture: Picture, first: QLineF) -> Callable[[QLineF], None]:
    """What lay between the fingers stays between them. A cube only zooms."""
    shown = picture.state.frame

    def follow(span: QLineF) -> None:
        if shown.experiment.axes == session.experiment.axes:
            factor = max(first.length(), _LEAST_SPAN) / max(span.length(), _LEAST_SPAN)
            box = picture.dragged(span.center() - first.center()).get("box", shown.view.box)
            assert isinstance(box, tuple)
            session.look(box=gestures.zoomed(picture, box, first.center(), factor))

    return follow
