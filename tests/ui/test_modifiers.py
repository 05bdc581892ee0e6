"""A key's modifiers are told apart on every platform."""

from itertools import permutations

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent

from playground.ui.base.shortcuts import modifiers_besides


def test_ignoring_one_modifier_keeps_the_others(qapp):
    names = "Shift", "Control", "Alt", "Meta", "Keypad"
    for held, ignored in permutations([Qt.KeyboardModifier[f"{n}Modifier"] for n in names], 2):
        for modifiers in (held, held | ignored):
            event = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_B, modifiers)
            assert modifiers_besides(event, ignored) == held
