"""Small widgets that the window is built from.

A control takes the focus from Tab but not from a click, so the playback keys keep working. It
reports only what the user did, never what `show_value` set.
"""

import html
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QFocusEvent, QHelpEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QSizePolicy,
    QToolButton,
    QToolTip,
    QVBoxLayout,
    QWidget,
)

from playground.ui.base import theme
from playground.ui.base.appearance import icon
from playground.ui.base.keys import ENTER

W = TypeVar("W", bound=QWidget)


def described(widget: W, name: str, tip: str, look: str = "") -> W:
    """Give a control its accessible name, its tooltip and its look in the style sheet."""
    widget.setAccessibleName(name)
    widget.setToolTip(tooltip(tip))
    if not isinstance(widget, QLineEdit):
        widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if look:
        widget.setProperty("look", look)
    return widget


def tooltip(text: str) -> str:
    """Text for a tooltip, which would otherwise take markup in it for its own."""
    return f"<p>{html.escape(text)}</p>"


def literal(text: str) -> str:
    """Text for a menu or a button, where & would mark a shortcut and a tab would start one."""
    return " ".join(text.split()).replace("&", "&&")


def title_text(text: str) -> str:
    """Text for a window's title, where [*] would stand for the mark of unsaved work."""
    return text.replace("[*]", "[*][*]")


def label(text: str = "", look: str = "", wrap: bool = False) -> QLabel:
    widget = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    widget.setProperty("look", look)
    return widget


def rule() -> QFrame:
    line = QFrame()
    line.setObjectName("rule")
    line.setFixedHeight(1)
    return line


def row(*parts: QWidget | QLayout | None, spacing: int = 6) -> QBoxLayout:
    """None stands for stretchable space."""
    return _filled(QHBoxLayout(), parts, spacing)


def column(*parts: QWidget | QLayout | None, spacing: int = 6) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing)


def holder(layout: QLayout) -> QWidget:
    """A widget around a layout, so that it can be hidden as one."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def _filled(
    layout: QBoxLayout, parts: tuple[QWidget | QLayout | None, ...], gap: int
) -> QBoxLayout:
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setSpacing(gap)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


class Button(QToolButton):
    """Shows its text, or else an icon of resources/icons in the theme's color."""

    def __init__(
        self, text: str, tip: str, pressed: Callable[[], object], look: str = "", picture: str = ""
    ) -> None:
        super().__init__()
        described(self, text, tip, look or ("flat" if picture else ""))
        self._picture = picture
        self.setText(literal(text))
        self.clicked.connect(lambda: pressed())
        if look == "link":
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._paint_picture()

    def show_text(self, text: str) -> None:
        self.setText(literal(text))
        self.setAccessibleName(text)

    def show_picture(self, picture: str) -> None:
        if picture != self._picture:
            self._picture = picture
            self._paint_picture()

    def _paint_picture(self) -> None:
        if picture := self._picture:
            colors, look = theme.current(), self.property("look")
            color = colors.paper if look == "play" else colors.ink
            size = colors.px(20)
            self.setIcon(icon(picture, color))
            self.setIconSize(QSize(size, size))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self._paint_picture()
        super().changeEvent(event)


class Switch(QCheckBox):
    def __init__(self, text: str, tip: str, switched: Callable[[bool], object]) -> None:
        super().__init__(text)
        described(self, text, tip, "muted")
        self.clicked.connect(lambda: switched(self.isChecked()))


class Segments(QFrame):
    """A few choices side by side. `options` maps a value to its text and its tooltip."""

    def __init__(
        self, options: Mapping[str, tuple[str, str]], chosen: Callable[[str], object]
    ) -> None:
        super().__init__()
        self.setObjectName("segments")
        self.buttons = {
            value: Button(text, tip, partial(chosen, value), "segment")
            for value, (text, tip) in options.items()
        }
        for button in self.buttons.values():
            button.setCheckable(True)
            button.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        layout = row(*self.buttons.values(), spacing=0)
        layout.setContentsMargins(2, 2, 2, 2)
        self.setLayout(layout)

    def show_value(self, value: str, offered: tuple[str, ...] | None = None) -> None:
        for key, button in self.buttons.items():
            button.setChecked(key == value)
            button.setHidden(offered is not None and key not in offered)


class Choice(QComboBox):
    def __init__(
        self, name: str, tip: str, chosen: Callable[[str], object], look: str = ""
    ) -> None:
        super().__init__()
        described(self, name, tip, look)
        self._options: Mapping[str, str] = {}
        self.activated.connect(lambda: chosen(self.currentData()))

    def show_value(self, value: str, options: Mapping[str, str]) -> None:
        if options != self._options:
            self._options = options
            self.clear()
            for key, text in options.items():
                self.addItem(text, key)
        self.setCurrentIndex(self.findData(value))


class TextField(QLineEdit):
    """Reports its text on Enter or on leaving, if that was changed. Esc discards the change."""

    def __init__(self, name: str, tip: str, entered: Callable[[str], object]) -> None:
        super().__init__()
        described(self, name, tip)
        self._entered = entered
        self._value = ""
        self._clicked = False
        self.editingFinished.connect(self._finish)

    def show_value(self, text: str) -> None:
        if text != self._value or not self.isModified():
            self._value = text
            if text != self.text():
                self.setText(text)
                self.setCursorPosition(0)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._clicked = event.reason() == Qt.FocusReason.MouseFocusReason
        super().focusInEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setText(self._value)
        super().keyPressEvent(event)
        if self._clicked and event.key() in ENTER:
            self.window().setFocus()

    def _finish(self) -> None:
        text = self.text()
        self.setText(self._value)
        if text != self._value and self.isEnabled():
            self._entered(text)


class Line(QLabel):
    """One line of plain text that never widens the window: it shrinks, and then is cut short."""

    def __init__(self, look: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("look", look)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._matched: list[Line] = [self]

    def match(self, other: "Line") -> None:
        """The two shrink together, so that neither looks the more important."""
        self._matched = other._matched = [self, other]

    def show_look(self, look: str) -> None:
        self.setProperty("look", look)
        self.style().polish(self)

    def setText(self, text: str) -> None:
        if text != self.text():
            super().setText(text)
            for line in self._matched:
                line.update()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and self._share < 1:
            QToolTip.showText(event.globalPos(), f"<p>{html.escape(self.text())}</p>", self)
            return True
        return super().event(event)

    @property
    def _share(self) -> float:
        """How much of the text has room."""
        return self.width() / max(self.fontMetrics().horizontalAdvance(self.text()), 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        font = self.font()
        if (
            share := min((line._share for line in self._matched if line.isVisible()), default=1)
        ) < 1:
            font.setPixelSize(max(theme.SMALL, int(font.pixelSize() * share) - 1))
        with QPainter(self) as painter:
            painter.setFont(font)
            text = painter.fontMetrics().elidedText(
                self.text(), Qt.TextElideMode.ElideRight, self.width()
            )
            painter.drawText(self.rect(), self.alignment(), text)
