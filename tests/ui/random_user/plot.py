"""Gestures on the plot, by mouse, keyboard, finger, pen and trackpad."""

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from playground.ui.pictures.images.picture import ImagesPicture
from tests.ui.fingers import Fingers, pen_event
from tests.ui.random_user.controls import command
from tests.ui.random_user.gesture import SENTENCES, button, gesture, need, run, spot


def _canvas(walker):
    need(walker.user.canvas.isVisible())
    return walker.user.canvas


def _point(walker):
    """Where one of the points is, if it is in sight."""
    plot_layout = _canvas(walker).plot_layout
    if len(train := plot_layout.frame.problem.train):
        x, y = plot_layout.main.place(train.pick([walker.random.randrange(len(train))]))[0]
        if plot_layout.main.plot.contains(x, y):
            return QPoint(round(x), round(y))
    return None


def _way(walker):
    """From a point or from anywhere. A way of one place is a tap."""
    start = (walker.chance(0.5) and _point(walker)) or spot(walker)
    return [start, *(spot(walker) for _ in range(walker.random.randrange(3)))]


@gesture(12)
def click(walker):
    walker.user.click(_canvas(walker), spot(walker), button(walker))


@gesture(10)
def drag(walker, start=None):
    way = [start or spot(walker), spot(walker), spot(walker, overshoot=8)]
    walker.user.drag(_canvas(walker), *way, button=button(walker))


@gesture(6)
def drag_point(walker):
    drag(walker, need(_point(walker)))


@gesture(2)
def half_drag(walker):
    """A command arrives while the button is still down."""
    user, canvas = walker.user, _canvas(walker)
    user.press(canvas, spot(walker))
    user.move(canvas, spot(walker))
    command(walker)
    QApplication.processEvents()  # The command may have resized the canvas.
    user.move(canvas, spot(walker))
    user.release(canvas, spot(walker))


@gesture(5)
def hover(walker):
    target = walker.random.choice([walker.user.canvas, walker.window.toolbar.chips])
    need(target.isVisible())
    walker.user.move(target, spot(walker, target))


@gesture(3)
def zoom(walker):
    _canvas(walker).zoom(walker.random.choice([0.8, 1.25, 1e-4, 1e4]), spot(walker).toPointF())


@gesture(1)
def trackpad_zoom(walker):
    kind, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    at, by = spot(walker).toPointF(), walker.random.choice([0.25, -0.2, 0.01, -1.0, 30.0])
    event = QNativeGestureEvent(kind, device, 2, at, at, at, by, QPointF())
    QApplication.sendEvent(_canvas(walker), event)


@gesture(3)
def touch(walker):
    fingers = Fingers(_canvas(walker))
    for at in _way(walker):
        fingers.touch(at)
    fingers.lift()


@gesture(1.5)
def pinch(walker):
    """The fingers land and lift in any order, and a third may join them."""
    fingers = Fingers(_canvas(walker))
    for count in walker.random.choice([(2, 2, 2), (1, 2, 2, 1, 1), (1, 1, 2, 2), (2, 3, 3, 2)]):
        fingers.touch(*(spot(walker) for _ in range(count)))
    fingers.lift()


@gesture(2)
def pen(walker):
    canvas, way, ends = _canvas(walker), _way(walker), QPointingDevice.PointerType
    end = ends.Eraser if walker.chance(0.3) else ends.Pen
    pen_event(canvas, QEvent.Type.TabletPress, way[0], end)
    for at in way[1:]:
        pen_event(canvas, QEvent.Type.TabletMove, at, end)
    pen_event(canvas, QEvent.Type.TabletRelease, way[-1], end)


@gesture(2)
def flip_label(walker):
    at = need(_point(walker))
    run(walker, "Flip a Label")
    walker.user.click(walker.user.canvas, at)
    if walker.chance(0.8):
        walker.window.tools.choose_tool("pointer")


@gesture(2)
def ask(walker):
    _canvas(walker)
    run(walker, "Place Points to Predict")
    click(walker)
    walker.window.tools.choose_tool("pointer")


@gesture(2)
def cursor(walker):
    keys = ["K", "Left", "Up", "Shift+Down", "Return", "Shift+Return", "N", "Del"]
    walker.user.canvas.setFocus()
    walker.user.key(*walker.random.choices(keys, k=5), "Esc")


@gesture(14)
def sentence(walker):
    """A long one is mostly pasted, since each key draws the picture anew."""
    need((field := walker.window.plot.sentence).isVisible())
    text = walker.random.choice(SENTENCES)
    walker.user.click(field)
    field.selectAll()
    field.insert(text[:-12])
    QTest.keyClicks(field, text[-12:] + "\r")


@gesture(14)
def draw(walker):
    """A stroke on the pad, or a click on a mistake."""
    need(isinstance(picture := _canvas(walker).plot_layout.main, ImagesPicture))
    drag(walker, walker.random.choice([picture.pad.center()] * 20 + picture.stops).toPoint())
