"""Shortcuts as each system and each keyboard layout has them. On a Mac, Qt's Ctrl is ⌘."""

import sys
from collections.abc import Iterable

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

_Modifier = Qt.KeyboardModifier
# What a Mac shows and takes in place of a key that the system has, or that its keyboards lack.
_ON_A_MAC = {
    "F11": "Ctrl+Meta+F",
    "Del": "Backspace",
    "Ctrl+Del": "Ctrl+Backspace",
    "Ctrl+,": "Ctrl+=",
    "Ctrl+.": "Ctrl++",
}
# Where the keys 1 to 9 lie: by virtual key on a Mac, and elsewhere by scan code.
_DIGIT_ROWS = {"darwin": (18, 19, 20, 21, 23, 22, 26, 28, 25), "win32": tuple(range(2, 11))}
_X11_DIGIT_ROW = tuple(range(10, 19))


def sequences(keys: Iterable[str]) -> list[QKeySequence]:
    """The first is the one that a menu shows."""
    own = _ON_A_MAC if sys.platform == "darwin" else {}
    names = dict.fromkeys(name for key in keys for name in (own.get(key, key), key))
    return [QKeySequence(name) for name in names]


def key_name(key: str) -> str:
    """For a hint or a tooltip."""
    return sequences([key])[0].toString(QKeySequence.SequenceFormat.NativeText)


def modifiers_besides(event: QKeyEvent, ignored: Qt.KeyboardModifier) -> Qt.KeyboardModifier:
    # With PySide6 6.9 on Windows, `& ~ignored` also clears the modifiers with higher bits.
    return (event.modifiers() | ignored) ^ ignored


def digit_row() -> tuple[int, ...]:
    return _DIGIT_ROWS.get(sys.platform, _X11_DIGIT_ROW)


def as_digit(event: QKeyEvent) -> QKeySequence | None:
    """A key of the top row as its digit, for which a French or Czech keyboard needs Shift."""
    place = event.nativeVirtualKey() if sys.platform == "darwin" else event.nativeScanCode()
    if place not in digit_row() or modifiers_besides(event, _Modifier.ControlModifier):
        return None
    digit = Qt.Key(Qt.Key.Key_1 + digit_row().index(place))
    return QKeySequence(QKeyCombination(event.modifiers(), digit))


def types_a_character(event: QKeyEvent) -> bool:
    """Also with AltGr, which Windows reports as Ctrl+Alt, and with a Mac's Option key."""
    control, alt = _Modifier.ControlModifier, _Modifier.AltModifier
    held = event.modifiers() & (control | alt | _Modifier.MetaModifier)
    third_level = alt if sys.platform == "darwin" else control | alt
    return bool(event.text()) and event.text().isprintable() and (not held or held == third_level)
