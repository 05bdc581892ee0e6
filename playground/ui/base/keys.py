"""Keys that the plot, the panels and the fields all know."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QPlainTextEdit, QWidget

from playground.ui.base.shortcuts import types_a_character

Key = Qt.Key
ARROWS: dict[int, tuple[int, int]] = {
    Key.Key_Left: (-1, 0),
    Key.Key_Right: (1, 0),
    Key.Key_Up: (0, -1),
    Key.Key_Down: (0, 1),
}
ENTER = (Key.Key_Return, Key.Key_Enter)

# With whatever modifiers, these move through text or change it.
_TEXT_KEYS = (*ARROWS, Key.Key_Home, Key.Key_End, Key.Key_Delete, Key.Key_Backspace)
_TEXT_COMMANDS = [
    command
    for command in QKeySequence.StandardKey
    if command.name.startswith(("Delete", "Select", "Cut", "Copy", "Paste", "Undo", "Redo"))
    or command.name.endswith(("OfLine", "OfBlock", "Word"))
]


def belongs_to_text(event: QEvent, focused: QWidget | None) -> bool:
    """Whether a key that is about to be tried as a shortcut is meant for the text being typed."""
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    # Ctrl+Y is Redo in the window on every platform, but in a text field only on some.
    redo = event.key() == Key.Key_Y and event.modifiers() == Qt.KeyboardModifier.ControlModifier
    return isinstance(focused, QLineEdit | QAbstractSpinBox | QPlainTextEdit) and (
        redo
        or types_a_character(event)
        or event.key() in _TEXT_KEYS
        or any(map(event.matches, _TEXT_COMMANDS))
    )
