"""The plot: paints the pictures, and passes the mouse, pen, fingers and keys to the Pointer."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, QTimer, QVariantAnimation, Signal
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from playground.session import edits
from playground.session.background.worker import workers_held
from playground.session.frame import Frame
from playground.session.session import Session
from playground.session.text import figures
from playground.ui.base import theme
from playground.ui.base.glyphs import CIRCLE, Glyph
from playground.ui.base.keys import ENTER
from playground.ui.canvas import gestures, pad
from playground.ui.canvas.devices import Devices
from playground.ui.canvas.keyboard_cursor import KeyboardCursor
from playground.ui.canvas.pointer import Device, Pointer
from playground.ui.canvas.tools import Tools
from playground.ui.drawing.key import Key
from playground.ui.drawing.renderer import Images, Renderer
from playground.ui.pictures.alike import look_alike
from playground.ui.pictures.images.picture import ImagesPicture
from playground.ui.pictures.picture import Picture
from playground.ui.pictures.plot_layout import PlotLayout
from playground.ui.pictures.probe import paint_point_probe, paint_probe, paint_reading

# After these, the release of the button may never arrive.
_INTERRUPTIONS = (QEvent.Type.Hide, QEvent.Type.WindowDeactivate, QEvent.Type.WindowBlocked)
# A tap is a move, a press and a release at once. Its new fit should not wait behind a probe.
_HOVER_MS = 4
_BRUSHES = ("spray", "eraser")


class Canvas(QWidget):
    axis_clicked = Signal(int, QPoint)  # The title of this axis, at this place on the screen.
    keyed = Signal(object, object)  # The Frame that was painted and its Key, if that is open.

    def __init__(self, session: Session, tools: Tools) -> None:
        super().__init__()
        self._session, self._tools = session, tools
        self.pointer = Pointer(session, tools)
        self._keys = KeyboardCursor(session, self.pointer, self.move_to)
        self._devices = Devices(session, self, self)
        self._images = Images()
        self._frame: Frame | None = None
        self._position: QPointF | None = None
        self._probing = False
        self._decorated = False
        self._laid_out: tuple[object, PlotLayout] | None = None
        self._menus: list[tuple[int, QRectF]] = []
        self._fill_link = QRectF()
        self.hint = ""
        self._rise = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=1100)
        self._rise.valueChanged.connect(lambda rise: tools.highlight(rise=rise))
        self._theme: theme.Theme | None = None  # That of the last painting.
        self._hover = QTimer(
            self, singleShot=True, interval=_HOVER_MS, timerType=Qt.TimerType.PreciseTimer
        )
        self._hover.timeout.connect(self.update)
        self.setAccessibleName("Plot")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setMinimumSize(240, 170)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        session.framed.connect(self._show_frame)
        session.moved.connect(self._show_moved)
        tools.changed.connect(self.update)

    @property
    def by_keyboard(self) -> bool:
        return self._keys.shown

    @property
    def frame(self) -> Frame | None:
        return self._frame

    @property
    def plot_layout(self) -> PlotLayout | None:
        if not self._frame:
            return None
        key = self._frame, QRectF(self.rect()), theme.current(), self._tools.highlights
        if not self._laid_out or self._laid_out[0] != key:
            self._laid_out = key, PlotLayout(*key)
        return self._laid_out[1]

    def zoom(self, factor: float, position: QPointF | None = None) -> None:
        if plot_layout := self.plot_layout:
            picture = (position and plot_layout.picture_at(position)) or plot_layout.main
            # The picture may not show the previous notch of the wheel yet.
            if (
                picture.state.frame.experiment.features.columns
                == self._session.experiment.features.columns
            ):
                pivot = position or picture.plot.center()
                box = gestures.zoomed(picture, self._session.view.box, pivot, factor)
                self._session.look(box=box)

    def pan(self, x: float, y: float) -> None:
        if (plot_layout := self.plot_layout) and plot_layout.frame.view == self._session.view:
            self._session.look(**plot_layout.main.dragged(QPointF(x, y)))

    def delete_point(self) -> None:
        if self._session.view.picture == "images":
            self.pointer.put_down()
            self._session.look(drawing=())
        elif self._position and (picture := self._picture_at(self._position)):
            self.pointer.delete(picture, self._position)

    def toggle_cursor(self) -> None:
        """Show or put away the cursor that places and moves points without a mouse."""
        self._position = self._keys.toggle(self.plot_layout)
        self._probing = self.by_keyboard
        self.setFocus()
        self.update()

    def let_go(self) -> bool:
        """Abandon a drag, or else the keyboard cursor. Says whether there was either."""
        active = self.pointer.pressing or self.by_keyboard
        if self.pointer.pressing:
            self.pointer.cancel()
        elif self.by_keyboard:
            self.toggle_cursor()
        return active

    def press_at(self, position: QPointF, device: Device, secondary: bool = False) -> None:
        if not (plot_layout := self.plot_layout):
            return
        if self.by_keyboard:
            self.toggle_cursor()
        self._position, self._probing = position, False
        for index, area in plot_layout.headings.items():
            if area.contains(position):
                self._session.look(selected=index)
        if (axis := self._axis_menu_at(position)) is not None:
            self.axis_clicked.emit(axis, self.mapToGlobal(position.toPoint()))
        elif self._fill_link.contains(position):
            self._switch_filling()
        elif picture := plot_layout.picture_at(position):
            with self._session.reporting():
                self.pointer.press(picture, position, secondary, device)
        self._hover.stop()
        if not self.pointer.placing:
            self._show_pointer()

    def move_to(self, position: QPointF) -> None:
        self._probing = not self.pointer.pressing and (self._probing or position != self._position)
        self._position = position
        with self._session.reporting():
            self.pointer.move(position)
        self._show_pointer()

    def release(self) -> None:
        with self._session.reporting():
            self.pointer.release()
        if self._decorated and self._session.idle:
            self.update()

    def probe_at(self, position: QPointF | None) -> None:
        self._position, self._probing = position, position is not None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._theme = theme.current()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(theme.current().paper))
            if plot_layout := self.plot_layout:
                key = Key() if plot_layout.frame.view.key else None
                renderer = Renderer(painter, theme.current(), self._images, key=key)
                plot_layout.paint(renderer, self._keys.hint(plot_layout.main) or self.hint)
                self._menus, self._decorated = plot_layout.menus, self._probing
                self._fill_link = plot_layout.fill_link
                self.pointer.handles.paint(renderer, plot_layout.pictures)
                if self._position and (under := plot_layout.picture_at(self._position)):
                    self._paint_pointer(renderer, under, self._position)
                else:
                    plot_layout.paint_pinned_probe(renderer)
                if key:
                    self.keyed.emit(plot_layout.frame, key)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._devices.press(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.by_keyboard:
            with workers_held():
                self.move_to(event.position())
            self.setCursor(self._cursor_at(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if not event.buttons():
            self.release()

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Qt would repaint, but the plot looks the same with the focus."""

    def leaveEvent(self, event: QEvent) -> None:
        if not self.by_keyboard:
            self._position = None
            self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self.pointer.pressing:
            self.zoom(0.85 ** (event.angleDelta().y() / 120), event.position())

    def event(self, event: QEvent) -> bool:
        if self._keys.claims(event) or self._devices.take(event):
            return True
        if event.type() in _INTERRUPTIONS:
            self.pointer.put_down()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.by_keyboard and self._position and (plot_layout := self.plot_layout):
            if not self._keys.take_key(event, self._position, plot_layout, self.rect()):
                super().keyPressEvent(event)
        elif event.key() in ENTER:
            self.toggle_cursor()
        else:
            super().keyPressEvent(event)

    def _show_frame(self, frame: Frame) -> None:
        before, self._frame = self._frame, frame
        if before and before.experiment != frame.experiment:
            self.hint = ""
        if before is None or _lifted_in_3d(frame) != _lifted_in_3d(before):
            self._rise.stop()
            self._tools.highlight(rise=1.0)
            if before and _lifted_in_3d(frame):
                self._tools.highlight(rise=0.0)
                self._rise.start()
        newly_hidden = frame.verdict_hidden and not (before and before.verdict_hidden)
        if newly_hidden or not (self._session.playback.playing or frame.steps_to_come):
            self.setAccessibleDescription(figures.description(frame))
        if not (before and self._theme is theme.current() and look_alike(before, frame)):
            self.update()

    def _show_moved(self, frame: Frame) -> None:
        self._frame = frame
        self.update()

    def _show_pointer(self) -> None:
        """Repaint if something is drawn at the pointer, or was. A drag repaints by its Frames."""
        drawn = self._probing or self.by_keyboard or self._tools.tool in _BRUSHES
        if (self._decorated or drawn) and not self._hover.isActive():
            self._hover.start()

    def _picture_at(self, position: QPointF) -> Picture | None:
        plot_layout = self.plot_layout
        return plot_layout.picture_at(position) if plot_layout else None

    def _cursor_at(self, position: QPointF) -> Qt.CursorShape:
        fills = self._fill_link.contains(position) and not self._session.locks.model
        if self._axis_menu_at(position) is not None or fills:
            return Qt.CursorShape.PointingHandCursor
        if self.pointer.pressing:
            return self.cursor().shape()
        picture = self._picture_at(position)
        if isinstance(picture, ImagesPicture):
            return pad.cursor_at(picture, position)
        grips = picture and self._tools.tool not in _BRUSHES and picture.grips_threshold(position)
        return Qt.CursorShape.SizeAllCursor if grips else Qt.CursorShape.ArrowCursor

    def _switch_filling(self) -> None:
        with self._session.reporting():
            edits.choose_fill(self._session, not self._session.experiment.features.fill)

    def _axis_menu_at(self, position: QPointF) -> int | None:
        return next((axis for axis, area in self._menus if area.contains(position)), None)

    def _paint_pointer(self, renderer: Renderer, picture: Picture, position: QPointF) -> None:
        colors, problem = renderer.theme, picture.state.problem
        self._keys.paint(renderer, picture, position)
        if not picture.has_marks:
            if self._probing and (reading := picture.reading_at(position)):
                paint_reading(renderer, picture, position, reading)
        elif self._tools.tool in _BRUSHES:
            brush = Glyph(CIRCLE, colors.muted, colors.px(gestures.BRUSH_RADIUS), 1.5)
            renderer.marks(gestures.pixel(position)[None], brush, picture.plot)
        elif self._probing:
            few = len(problem.train) == len(problem.train.sample) or not picture.draws_every_point
            point = gestures.point_under(picture, problem, position) if few else None
            if point:
                paint_point_probe(renderer, picture, position, point)
            elif picture.ranges < 3 and (place := picture.locate(position)) is not None:
                paint_probe(renderer, picture, position, place)


def _lifted_in_3d(frame: Frame) -> bool:
    return frame.view.picture == "3d" and len(frame.problem.features.terms) == 1
