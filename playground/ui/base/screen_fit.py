"""Sizes and places windows so that they lie on their screen, title bar included."""

from PySide6.QtCore import QMargins, QRect, QSize
from PySide6.QtWidgets import QWidget

# The system tells the size of a frame only once the window is shown.
_FRAME = QMargins(0, 30, 0, 0)
USUAL_SIZE = QSize(1280, 680)
_SHARE = 0.8  # Of a large screen's width and height.


def available(window: QWidget) -> QRect:
    """The window's screen without its task bar or dock."""
    return window.screen().availableGeometry()


def room_for(window: QWidget) -> QRect:
    return available(window).marginsRemoved(_FRAME)


def resize_within_screen(window: QWidget, width: int, height: int) -> None:
    window.resize(QSize(width, height).boundedTo(room_for(window).size()))


def center_at_first_size(window: QWidget) -> None:
    room = room_for(window)
    size = (room.size() * _SHARE).expandedTo(USUAL_SIZE)
    resize_within_screen(window, size.width(), size.height())
    place = window.geometry()
    place.moveCenter(room.center())
    window.setGeometry(_moved_into(place, room))


def bring_onto_screen(window: QWidget) -> None:
    resize_within_screen(window, window.width(), window.height())
    if (place := _moved_into(window.geometry(), room_for(window))) != window.geometry():
        window.setGeometry(place)


def _moved_into(place: QRect, room: QRect) -> QRect:
    """Of a place that is too large, the top left corner is in the room."""
    x = max(room.left(), min(place.left(), room.right() + 1 - place.width()))
    y = max(room.top(), min(place.top(), room.bottom() + 1 - place.height()))
    return QRect(x, y, place.width(), place.height())
