"""The field above the plot in which a sentence is typed."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from playground.core.limits import MAX_SENTENCE
from playground.session.session import Session
from playground.ui.base.controls import described
from playground.ui.base.keys import ENTER


class SentenceField(QLineEdit):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent, maxLength=MAX_SENTENCE, placeholderText="Type a sentence")
        tip = "See what the model makes of it, word by word. Esc gives the keys back."
        described(self, "Sentence to predict", tip, "typed")
        self._session = session
        self.hide()
        self.textEdited.connect(lambda text: session.look(sentence=text))
        session.changed.connect(self._refresh)
        self._refresh()

    def place(self, area: QRectF | None) -> None:
        """None puts it away."""
        if area:
            self.setGeometry(area.toRect())
        elif self.hasFocus():
            self.window().setFocus()
        self.setVisible(area is not None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.window().setFocus()
        else:
            super().keyPressEvent(event)

    def _refresh(self) -> None:
        if (text := self._session.view.sentence) != self.text():
            self.setText(text)
            self.setCursorPosition(0)
