"""The key to the marks, beside the plot."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from playground.session.frame import Frame
from playground.ui.base import theme
from playground.ui.drawing.key import Key
from playground.ui.drawing.key_column import KeyColumn
from playground.ui.drawing.renderer import Renderer


class KeyPane(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.column = KeyColumn()
        self.setAccessibleName("Key to the marks")
        self.hide()

    def show_key(self, frame: Frame, key: Key) -> None:
        under_way = frame.playhead < frame.last or frame.training
        if self.column.show(key.entries, (frame.experiment, frame.view), hold=under_way):
            self.setAccessibleDescription(". ".join(self.column.entries))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            area = QRectF(self.rect()).adjusted(theme.current().px(12), 2, 0, 0)
            self.column.paint(Renderer(painter, theme.current()), area)
