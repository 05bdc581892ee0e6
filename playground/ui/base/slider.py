"""A slider for a value that is previewed during a drag."""

from PySide6.QtGui import QHideEvent, QMouseEvent
from PySide6.QtWidgets import QSlider, QStyle

from playground.ui.base import theme

_HANDLE, _PRESENTING_HANDLE = 16, 28  # As in the style sheets.


class JumpingSlider(QSlider):
    """The handle goes straight to the pointer, wherever the press lands."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(True)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            handle = _PRESENTING_HANDLE if theme.current().presenting else _HANDLE
            x, span = round(event.position().x()) - handle // 2, self.width() - handle
            self.setValue(QStyle.sliderValueFromPosition(self.minimum(), self.maximum(), x, span))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)

    def hideEvent(self, event: QHideEvent) -> None:
        self.setSliderDown(False)
