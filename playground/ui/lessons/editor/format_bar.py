"""Buttons for bold, subscripts, superscripts and symbols, which act where the teacher types."""

from collections.abc import Callable, Sequence
from functools import partial
from unicodedata import name as unicode_name

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit, QWidget

from playground.ui.base.controls import Button, row
from playground.ui.base.shortcuts import key_name
from playground.ui.lessons.editor.formatted_text import FormattedText

Field = FormattedText | QLineEdit

_FORMATS = {  # The button's face, its name and its key.
    "b": ("B", "Bold", "Ctrl+B"),
    "sub": ("x₂", "Subscript", "Ctrl+,"),
    "sup": ("x²", "Superscript", "Ctrl+."),
}
_SYMBOLS = ("αβγδεζηθικλμ", "νξοπρστυφχψω", "ΓΔΘΛΞΠΣΦΨΩ∂ŷ", "−×·±≤≥≠≈√∞→‖")


class FormatBar(QWidget):
    def __init__(self, fields: Sequence[Field]) -> None:
        super().__init__()
        self._field = fields[0]
        self.buttons: dict[str, Button] = {}
        for tag, (face, name, key) in _FORMATS.items():
            button = Button(name, f"{name} ({key_name(key)})", partial(self._toggle, tag), "flat")
            button.setText(face)
            button.setCheckable(True)
            self.buttons[tag] = button
        self.buttons["b"].setStyleSheet("QToolButton { font-weight: 600; }")
        self.symbols = Button(
            "Symbols", f"Greek letters and signs ({key_name('Ctrl+G')})", self._offer, "flat"
        )
        self.symbols.setText("αβ…")
        self.symbols.setShortcut(QKeySequence("Ctrl+G"))
        self.popup = _SymbolPopup(self, self._insert)
        self.setLayout(row(*self.buttons.values(), self.symbols, spacing=2))
        for field in fields:
            field.installEventFilter(self)
            if isinstance(field, FormattedText):
                field.currentCharFormatChanged.connect(self._show_formats)

    def act_on(self, field: Field) -> None:
        self._field = field
        self._show_formats()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn and isinstance(watched, Field):
            self.act_on(watched)
        return False

    def _show_formats(self) -> None:
        field = self._field
        for tag, button in self.buttons.items():
            button.setEnabled(isinstance(field, FormattedText))
            button.setChecked(isinstance(field, FormattedText) and tag in field.tags)

    def _toggle(self, tag: str) -> None:
        if isinstance(self._field, FormattedText):
            self._field.setFocus()
            self._field.toggle(tag)
        self._show_formats()

    def _offer(self) -> None:
        self.popup.adjustSize()
        corner = self.symbols.mapToGlobal(self.symbols.rect().bottomRight())
        self.popup.move(corner.x() - self.popup.width(), corner.y() + 4)
        self.popup.show()
        self.popup.buttons["α"].setFocus()

    def _insert(self, symbol: str) -> None:
        self.popup.hide()
        self._field.setFocus()
        if isinstance(self._field, FormattedText):
            self._field.insertPlainText(symbol)
        else:
            self._field.insert(symbol)


class _SymbolPopup(QFrame):
    def __init__(self, parent: QWidget, chosen: Callable[[str], None]) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setObjectName("popover")
        self.buttons: dict[str, Button] = {}
        grid = QGridLayout(self)
        grid.setSpacing(0)
        for line, symbols in enumerate(_SYMBOLS):
            for place, symbol in enumerate(symbols):
                name = unicode_name(symbol).capitalize().replace("lamda", "lambda")
                self.buttons[symbol] = Button(symbol, name, partial(chosen, symbol), "flat")
                grid.addWidget(self.buttons[symbol], line, place)
