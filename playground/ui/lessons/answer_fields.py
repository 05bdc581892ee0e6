"""Where a student types a number, and an answer in words."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QSizePolicy

from playground.files.lessons.exercise import MAX_TEXT
from playground.files.lessons.hand_in import MAX_NUMBER
from playground.ui.base.controls import described
from playground.ui.base.keys import ENTER


class NumberField(QLineEdit):
    def __init__(self) -> None:
        super().__init__(placeholderText="Your number", maxLength=MAX_NUMBER)
        described(self, "Your number", "Type a number, and press Enter")

    def show_value(self, text: str) -> None:
        if text != self.text():
            self.setText(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in ENTER:
            self.selectAll()  # The next try replaces this one.


class WordsBox(QPlainTextEdit):
    edited = Signal(str)
    refused = Signal(str)  # Why the last edit was taken back.

    def __init__(self) -> None:
        super().__init__(placeholderText="Your answer", tabChangesFocus=True)
        described(self, "Your answer", "").setToolTip("")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self._words = ""
        self.textChanged.connect(self._take)

    def begin(self, words: str) -> None:
        """For another page, into whose words Undo must not bring those of the last."""
        self.blockSignals(True)
        self.setPlainText(words)
        self.moveCursor(QTextCursor.MoveOperation.End)
        self.blockSignals(False)
        self._words = self.toPlainText()

    def show_value(self, words: str) -> None:
        if words != self._words:
            self.begin(words)

    def sizeHint(self) -> QSize:
        return QSize(0, 3 * self.fontMetrics().lineSpacing() + 14)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def _take(self) -> None:
        words = self.toPlainText()
        if len(words) > MAX_TEXT:
            self.begin(self._words)
            self.refused.emit(
                f"That makes the answer too long: the limit is {MAX_TEXT:,} characters."
            )
        elif words != self._words:
            self._words = words
            self.edited.emit(words)
