"""The result in large type. The error on held-out points is as large as that in training."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from playground.session.frame import Frame
from playground.session.text import summary
from playground.ui.base import theme
from playground.ui.drawing.renderer import Renderer

_SIZES = (theme.EQUATION, theme.TITLE, theme.SENTENCE, theme.SMALL)
_GAP = 32


class Results(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.texts: list[str] = []
        self._longest = ""
        self.stacked = True  # Or else the two stand side by side.
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def show_frame(self, frame: Frame) -> None:
        self.texts, self._longest = summary.results(frame), summary.longest_result(frame)
        self.setAccessibleName(", ".join(self.texts))
        self.update()

    def needed(self, size: float) -> int:
        """The width of a line, which stays the same while the counts change."""
        width = theme.current().width
        return round(max(width(text, size, True) for text in (*self.texts, self._longest))) + 2

    def size_in(self, room: int) -> float:
        """The largest type that has room."""
        return next((size for size in _SIZES if self.needed(size) <= room), _SIZES[-1])

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, count = theme.current(), max(len(self.texts), 1)
        size = self.size_in(self.width() if self.stacked else self.width() // count - _GAP)
        with QPainter(self) as painter:
            renderer = Renderer(painter, colors)
            for k, text in enumerate(self.texts):
                x = self.width() - (not self.stacked) * (count - 1 - k) * (self.needed(size) + _GAP)
                y = self.height() * ((k + 0.5) / count if self.stacked else 0.5)
                renderer.text(text, x, y, 1, colors.ink, size, bold=True)
