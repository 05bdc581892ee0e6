"""The black screen that turns a class's eyes to the lecturer."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from playground.session.session import Session

_Type = QEvent.Type
_SWALLOWED = (
    *(_Type.ShortcutOverride, _Type.KeyPress, _Type.KeyRelease),
    *(_Type.MouseButtonPress, _Type.MouseButtonDblClick, _Type.MouseButtonRelease, _Type.Wheel),
)


class BlankScreen(QWidget):
    """It goes when a key or a button comes up again, so that no part of the press gets through."""

    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session = session
        self._was_playing = self._key_is_down = False
        self.setAccessibleName("Blank screen")
        self.setCursor(Qt.CursorShape.BlankCursor)
        self.hide()

    def cover(self) -> None:
        if self.isVisible():
            return
        self._was_playing, self._key_is_down = self._session.playback.playing, False
        if self._was_playing:
            self._session.toggle_play()
        self.show()
        self.raise_()
        self.setFocus()

    def event(self, event: QEvent) -> bool:
        if event.type() not in _SWALLOWED:
            return super().event(event)
        event.accept()
        if isinstance(event, QKeyEvent) and not event.isAutoRepeat():
            # The key that blanked the screen comes up too.
            self._key_is_down |= event.type() == _Type.KeyPress
            if event.type() == _Type.KeyRelease and self._key_is_down:
                self._uncover()
        elif event.type() == _Type.MouseButtonRelease:
            self._uncover()
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)

    def _uncover(self) -> None:
        self.window().setFocus()
        self.hide()
        if self._was_playing and not self._session.playback.playing:
            self._session.toggle_play()
