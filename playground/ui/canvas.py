"""The plot: paints the stage, and passes the mouse and the keyboard cursor to the hand."""

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QMenu, QWidget

from playground.session import readings
from playground.session.frame import Frame
from playground.session.session import Session
from playground.session.worker import workers_held
from playground.ui import gestures, menus, theme
from playground.ui.hand import Hand
from playground.ui.keys import ARROWS, ENTER
from playground.ui.tools import Tools
from playground.ui.views.glyphs import CIRCLE, PLUS, Glyph
from playground.ui.views.ink import Images, Ink
from playground.ui.views.pictures import Picture
from playground.ui.views.probe import paint_probe
from playground.ui.views.stage import Stage

# After these, the release of the button may never arrive.
_INTERRUPTIONS = (QEvent.Type.Hide, QEvent.Type.WindowDeactivate, QEvent.Type.WindowBlocked)
_BRUSHES = ("spray", "eraser")
_KEYBOARD_HINT = (
    "Arrows move · Enter places or picks up · Shift+Enter: next class · N: next point · Esc"
)


class Canvas(QWidget):
    def __init__(self, session: Session, tools: Tools) -> None:
        super().__init__()
        self._session, self._tools = session, tools
        self.hand = Hand(session, tools)
        self._images = Images()
        self._frame: Frame | None = None
        self._pointer: QPointF | None = None
        self._probing = False
        self._decorated = False
        self._visited = -1
        self._menus: list[tuple[int, QRectF]] = []
        self.by_keyboard = False
        self.hint = ""
        self._rise = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=1100)
        self._rise.valueChanged.connect(lambda rise: tools.cue(rise=rise))
        self.setAccessibleName("Plot")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(320, 220)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        session.framed.connect(self._show_frame)
        session.moved.connect(self._show_moved)
        tools.changed.connect(self.update)

    @property
    def stage(self) -> Stage | None:
        area = QRectF(self.rect())
        return Stage(self._frame, area, theme.current(), self._tools.cues) if self._frame else None

    def zoom(self, factor: float, position: QPointF | None = None) -> None:
        if stage := self.stage:
            picture = (position and stage.picture_at(position)) or stage.main
            # The picture may not show the previous notch of the wheel yet.
            if picture.subject.frame.experiment.features == self._session.experiment.features:
                pivot = position or picture.plot.center()
                box = gestures.zoomed(picture, self._session.view.box, pivot, factor)
                self._session.look(box=box)

    def pan(self, x: float, y: float) -> None:
        if (stage := self.stage) and stage.frame.view == self._session.view:
            self._session.look(**stage.main.dragged(QPointF(x, y)))

    def delete_point(self) -> None:
        if self._pointer and (picture := self._picture_at(self._pointer)):
            self.hand.delete(picture, self._pointer)

    def toggle_cursor(self) -> None:
        """Show or put away the cursor that places and moves points without a mouse."""
        self.hand.cancel()
        stage = self.stage
        self.by_keyboard = self._probing = not self.by_keyboard and stage is not None
        self._pointer = stage.main.plot.center() if stage and self.by_keyboard else None
        self.setFocus()
        self.update()

    def let_go(self) -> bool:
        """Abandon a drag, or else the keyboard cursor. Says whether there was either."""
        active = self.hand.pressing or self.by_keyboard
        if self.hand.pressing:
            self.hand.cancel()
        elif self.by_keyboard:
            self.toggle_cursor()
        return active

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.current().paper))
            if stage := self.stage:
                ink = Ink(painter, theme.current(), self._images)
                stage.paint(ink, _KEYBOARD_HINT if self.by_keyboard else self.hint)
                self._menus, self._decorated = stage.menus, self._probing
                self.hand.handles.paint(ink, stage.pictures)
                if self._pointer and (under := stage.picture_at(self._pointer)):
                    self._paint_pointer(ink, under, self._pointer)
                else:
                    stage.paint_pinned_probe(ink)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        position, stage = event.position(), self.stage
        if not stage or event.button() not in (
            Qt.MouseButton.LeftButton,
            Qt.MouseButton.RightButton,
        ):
            return
        if self.by_keyboard:
            self.toggle_cursor()
        self._pointer, self._probing = position, False
        for index, area in stage.headings.items():
            if area.contains(position):
                self._session.look(selected=index)
        if (axis := self._axis_menu_at(position)) is not None:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menus.fill_axis(menu, self._session, axis)
            menu.popup(event.globalPosition().toPoint())
        elif picture := stage.picture_at(position):
            with self._session.reporting():
                self.hand.press(picture, position, event.button() == Qt.MouseButton.RightButton)
        self._show_pointer()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.by_keyboard:
            with workers_held():
                self._move_to(event.position())
            over_menu = self._axis_menu_at(event.position()) is not None
            self.setCursor(
                Qt.CursorShape.PointingHandCursor if over_menu else Qt.CursorShape.ArrowCursor
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not event.buttons():
            with self._session.reporting():
                self.hand.release()

    def leaveEvent(self, event: QEvent) -> None:
        if not self.by_keyboard:
            self._pointer = None
            self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self.hand.pressing:
            self.zoom(0.85 ** (event.angleDelta().y() / 120), event.position())

    def event(self, event: QEvent) -> bool:
        overrides = event.type() == QEvent.Type.ShortcutOverride and self.by_keyboard
        if overrides and isinstance(event, QKeyEvent) and event.key() in ARROWS:
            event.setAccepted(not event.modifiers() & Qt.KeyboardModifier.ControlModifier)
            return True
        if event.type() in _INTERRUPTIONS:
            self.hand.put_down()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, shift = event.key(), bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        enter, stage = key in ENTER, self.stage
        if not (self.by_keyboard and self._pointer and stage):
            if enter:
                self.toggle_cursor()
            else:
                super().keyPressEvent(event)
        elif key in ARROWS:
            moved = self._pointer + QPointF(*ARROWS[key]) * (2 if shift else 16)
            if self.rect().contains(moved.toPoint()):
                self._move_to(moved)
        elif key == Qt.Key.Key_N:
            self._visit_next(stage.main, -1 if shift else 1)
        elif enter and (picture := stage.picture_at(self._pointer)):
            with self._session.reporting():
                was_pressing = self.hand.pressing
                self.hand.press(picture, self._pointer, shift)
                if was_pressing or not self.hand.holds_something:
                    self.hand.release()
                else:
                    self.hand.move(self._pointer, surely=True)
        else:
            super().keyPressEvent(event)

    def _show_frame(self, frame: Frame) -> None:
        before, self._frame = self._frame, frame
        if before and before.experiment != frame.experiment:
            self.hint = ""
        if before is None or _lifted_in_3d(frame) != _lifted_in_3d(before):
            self._rise.stop()
            self._tools.cue(rise=1.0)
            if before and _lifted_in_3d(frame):
                self._tools.cue(rise=0.0)
                self._rise.start()
        if not self._session.playback.playing:
            self.setAccessibleDescription(readings.description(frame))
        self.update()

    def _show_moved(self, frame: Frame) -> None:
        self._frame = frame
        self.update()

    def _move_to(self, position: QPointF) -> None:
        self._probing = not self.hand.pressing and (self._probing or position != self._pointer)
        self._pointer = position
        with self._session.reporting():
            self.hand.move(position)
        self._show_pointer()

    def _show_pointer(self) -> None:
        """Repaint if something is drawn at the pointer, or was. A drag repaints by its Frames."""
        if self._decorated or self._probing or self.by_keyboard or self._tools.tool in _BRUSHES:
            self.update()

    def _visit_next(self, picture: Picture, by: int) -> None:
        handles = self.hand.handles.places(picture)
        parts = picture.subject.problem.train.sample, picture.subject.problem.test.sample
        places = np.vstack([handles, *map(picture.place, parts)]).tolist()
        places = [place for place in places if picture.plot.contains(*place)]
        if places:
            self._visited = (self._visited + by) % len(places)
            self._move_to(QPointF(*places[self._visited]))

    def _picture_at(self, position: QPointF) -> Picture | None:
        stage = self.stage
        return stage.picture_at(position) if stage else None

    def _axis_menu_at(self, position: QPointF) -> int | None:
        return next((axis for axis, area in self._menus if area.contains(position)), None)

    def _paint_pointer(self, ink: Ink, picture: Picture, position: QPointF) -> None:
        colors, problem, spot = ink.theme, picture.subject.problem, gestures.pixel(position)[None]
        if self.by_keyboard:
            ink.marks(spot, Glyph(PLUS, colors.accent, colors.px(12), 2.5), picture.plot)
        if self._tools.tool in _BRUSHES:
            brush = Glyph(CIRCLE, colors.muted, colors.px(gestures.BRUSH_RADIUS), 1.5)
            ink.marks(spot, brush, picture.plot)
        elif self._probing:
            few = len(problem.train) == len(problem.train.sample)
            point = gestures.point_under(picture, problem, position) if few else None
            if point:
                paint_probe(ink, picture, position, point.X[0])
            elif picture.shown < 3 and (place := picture.locate(position)) is not None:
                paint_probe(ink, picture, position, picture.subject.completed(place[None])[0])


def _lifted_in_3d(frame: Frame) -> bool:
    return frame.view.picture == "3d" and len(frame.problem.terms) == 1
