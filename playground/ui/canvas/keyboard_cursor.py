"""The cursor that places and moves points without a mouse."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRect, Qt
from PySide6.QtGui import QKeyEvent

from playground.session.session import Session
from playground.ui.base.glyphs import PLUS, Glyph
from playground.ui.base.keys import ARROWS, ENTER
from playground.ui.canvas import gestures
from playground.ui.canvas.pointer import Pointer
from playground.ui.drawing.renderer import Renderer
from playground.ui.pictures.picture import Picture
from playground.ui.pictures.plot_layout import PlotLayout

_HINT = "Arrows move · Enter places or picks up · Shift+Enter: next class · N: next point · Esc"
_LOCKED_HINT = "Arrows move · N: next point · Esc"
_LABELS_HINT = "Arrows move · N: next point · Shift+Enter flips its label · Esc"
_PAD_HINT = "Enter: pen down or up · Arrows draw · Shift+Enter erases · N: next image · Del · Esc"
_STRIDE, _FINE_STRIDE = 16, 2


class KeyboardCursor:
    """It stands in for the mouse, so the canvas keeps its position and `move_to` changes that."""

    def __init__(
        self, session: Session, pointer: Pointer, move_to: Callable[[QPointF], None]
    ) -> None:
        self._session, self._pointer, self._move_to = session, pointer, move_to
        self._visited = -1
        self.shown = False

    def toggle(self, plot_layout: PlotLayout | None) -> QPointF | None:
        """Gives the place where it appears, if it does."""
        self._pointer.cancel()
        self.shown = not self.shown and plot_layout is not None
        if not (self.shown and plot_layout):
            return None
        return next(iter(plot_layout.main.stops), plot_layout.main.plot.center())

    def claims(self, event: QEvent) -> bool:
        """Takes the arrows from playback, whose shortcuts they are."""
        overrides = event.type() == QEvent.Type.ShortcutOverride and self.shown
        if overrides and isinstance(event, QKeyEvent) and event.key() in ARROWS:
            event.setAccepted(not event.modifiers() & Qt.KeyboardModifier.ControlModifier)
            return True
        return False

    def take_key(
        self, event: QKeyEvent, position: QPointF, plot_layout: PlotLayout, bounds: QRect
    ) -> bool:
        """Says whether the key was one of its own."""
        key, shift = event.key(), bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        if key in ARROWS:
            moved = position + QPointF(*ARROWS[key]) * (_FINE_STRIDE if shift else _STRIDE)
            if bounds.contains(moved.toPoint()):
                self._move_to(moved)
        elif key == Qt.Key.Key_N:
            self._visit_next(plot_layout.main, -1 if shift else 1)
        elif key in ENTER and (picture := plot_layout.picture_at(position)):
            self._press(picture, position, shift)
        else:
            return False
        return True

    def hint(self, picture: Picture) -> str:
        locks = self._session.locks
        on_points = _LOCKED_HINT if locks.points else _LABELS_HINT if locks.positions else _HINT
        return (on_points if picture.has_marks else _PAD_HINT) * self.shown

    def paint(self, renderer: Renderer, picture: Picture, position: QPointF) -> None:
        if self.shown:
            cross = Glyph(PLUS, renderer.theme.accent, renderer.theme.px(12), 2.5)
            renderer.marks(gestures.pixel(position)[None], cross, picture.plot)

    def _press(self, picture: Picture, position: QPointF, secondary: bool) -> None:
        pointer = self._pointer
        with self._session.reporting():
            was_pressing = pointer.pressing
            pointer.press(picture, position, secondary)
            if was_pressing or not pointer.holds_something:
                pointer.release()
            else:
                pointer.move(position, surely=True)

    def _visit_next(self, picture: Picture, by: int) -> None:
        handles = self._pointer.handles.places(picture)
        parts = (part.sample for part in picture.state.problem.parts)
        places = np.vstack([handles, *map(picture.place, parts)]).tolist()
        places = [place for place in places if picture.plot.contains(*place)]
        places += [[stop.x(), stop.y()] for stop in picture.stops[1:] + picture.stops[:1]]
        if places:
            self._visited = (self._visited + by) % len(places)
            self._move_to(QPointF(*places[self._visited]))
