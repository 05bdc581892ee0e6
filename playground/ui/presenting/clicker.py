"""The keys that a clicker sends, besides Page Down and Page Up."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from playground.ui.base.keys import ARROWS
from playground.ui.base.shortcuts import modifiers_besides

# They start a presentation and never end one: the same button sends Esc the next time.
START_KEYS = ("F5", "Shift+F5")


def page_turn(event: QKeyEvent) -> int:
    """1 for → and ↓, −1 for ← and ↑, and 0 for any other key or with a modifier."""
    # A Mac counts the arrows as part of the keypad.
    modified = modifiers_besides(event, Qt.KeyboardModifier.KeypadModifier)
    return 0 if modified else sum(ARROWS.get(event.key(), ()))
