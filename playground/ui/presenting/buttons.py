"""Buttons that a finger can hit."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtWidgets import QMenu

from playground.ui.base import theme
from playground.ui.base.controls import Button
from playground.ui.base.menu_entries import refilled

_SIDE = 44


def side() -> int:
    return theme.current().grown(_SIDE)


class _Square(Button):
    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.StyleChange:
            self.setFixedSize(side(), side())
        super().changeEvent(event)


def square(name: str, tip: str, pressed: Callable[[], object], picture: str = "") -> Button:
    button = _Square(name, tip, pressed, "square", picture)
    button.setFixedSize(side(), side())
    return button


class MenuButton(_Square):
    """Its menu opens when the finger lifts, which then cannot land on an entry by accident."""

    def __init__(
        self, name: str, tip: str, fill: Callable[[QMenu], None] | None, picture: str = ""
    ) -> None:
        super().__init__(name, tip, self._pop_up, "square", picture)
        self.setFixedSize(side(), side())
        self.entries = refilled(QMenu(self), fill) if fill else QMenu(self)
        # A tap beside the menu closes it, and places no point.
        self.entries.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)

    def _pop_up(self) -> None:
        self.entries.popup(self.mapToGlobal(QPoint(0, self.height())))
