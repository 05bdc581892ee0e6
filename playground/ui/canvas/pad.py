"""Drawing on the pad of the Images view. A drawing belongs to the View, and is no undo step."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QWidget

from playground.core.arrays import Floats
from playground.session.drawn_image import pen_for
from playground.session.session import Session
from playground.ui.base.controls import Button, row
from playground.ui.base.shortcuts import key_name
from playground.ui.canvas.tools import Tools
from playground.ui.pictures.images.picture import ImagesPicture
from playground.ui.pictures.picture import Picture

# From the pointer's position to the drawing so far.
Stroke = Callable[[QPointF], tuple[float, ...]]


def press(session: Session, picture: ImagesPicture, at: QPointF, erases: bool) -> Stroke | None:
    """On the pad it begins a stroke. On a small image, it puts that on the pad."""
    pen, side = pen_for(picture.state.problem), picture.grid.side
    if (example := picture.example_at(at)) is not None:
        session.look(drawing=_flat(example))
    if not picture.pad.contains(at):
        return None
    # The picture may not show the previous stroke yet.
    image, last = pen.sheet(side, session.view.drawing), picture.on_pad(at)

    def stroke(position: QPointF) -> tuple[float, ...]:
        nonlocal image, last
        here = picture.on_pad(position)
        image, last = (pen.erased if erases else pen.drawn)(image, last, here), here
        return _flat(image) if pen.ink(image).any() else ()

    return stroke


def cursor_at(picture: ImagesPicture, position: QPointF) -> Qt.CursorShape:
    if picture.pad.contains(position):
        return Qt.CursorShape.CrossCursor
    on_example = picture.example_at(position) is not None
    return Qt.CursorShape.PointingHandCursor if on_example else Qt.CursorShape.ArrowCursor


def _flat(image: Floats) -> tuple[float, ...]:
    return tuple(image.ravel().tolist())


class PadButtons(QWidget):
    def __init__(self, session: Session, tools: Tools, parent: QWidget) -> None:
        super().__init__(parent)
        self._session, self._tools = session, tools
        self.erase = Button(
            "Erase", "Drag to wipe ink away, as the right button does (E)", self._swap
        )
        self.erase.setCheckable(True)
        self.clear = Button("Clear", f"Empty the pad ({key_name('Del')})", self._clear)
        self.setLayout(row(self.clear, self.erase, None))
        self.hide()
        tools.changed.connect(self._refresh)
        session.changed.connect(self._refresh)
        self._refresh()

    def show_for(self, picture: Picture) -> None:
        if isinstance(picture, ImagesPicture):
            self.setGeometry(picture.buttons.toRect().adjusted(0, -2, 0, -2))
        self.setVisible(isinstance(picture, ImagesPicture))

    def _swap(self) -> None:
        self._tools.choose_tool("pointer" if self._tools.tool == "eraser" else "eraser")

    def _clear(self) -> None:
        self._session.look(drawing=())
        self._tools.choose_tool("pointer")

    def _refresh(self) -> None:
        self.erase.setChecked(self._tools.tool == "eraser")
