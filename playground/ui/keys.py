"""Keys that the plot, the panels and the fields all know."""

from PySide6.QtCore import Qt

Key = Qt.Key
ARROWS: dict[int, tuple[int, int]] = {
    Key.Key_Left: (-1, 0),
    Key.Key_Right: (1, 0),
    Key.Key_Up: (0, -1),
    Key.Key_Down: (0, 1),
}
ENTER = (Key.Key_Return, Key.Key_Enter)
