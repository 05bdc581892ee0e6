"""Messages over the plot."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QBoxLayout, QFrame, QWidget

from playground.session.session import Session
from playground.ui.base.controls import Button, label, row

_NOTICE_MS = 12_000
_LEAST_BESIDE_ACTION = 180  # A narrower message has its action below it.


class Notice(QFrame):
    """A message that needs no answer and stops nothing."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("notice")
        self._session = session
        self._about: object = None  # The state that a passing message speaks of.
        session.changed.connect(self._drop_if_outdated)
        self.lift = 0  # How far it keeps clear of the notes at the bottom of the plot.
        self.message = label(wrap=True)
        self._on_action: Callable[[], object] | None = None
        self.action = Button("", "Do what the message offers", self._act)
        self.close_button = Button("Close", "Close this message", self.hide, picture="close")
        self._content = row(self.message, self.action)
        self._content.setStretchFactor(self.message, 1)
        self._content.setAlignment(self.action, Qt.AlignmentFlag.AlignLeft)
        layout = row(self._content, self.close_button)
        layout.setStretchFactor(self._content, 1)
        layout.setContentsMargins(14, 6, 6, 6)
        self.setLayout(layout)
        self._timer = QTimer(self, singleShot=True, interval=_NOTICE_MS)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def say(
        self,
        text: str,
        action: str = "",
        on_action: Callable[[], object] | None = None,
        lasting: bool = False,
    ) -> None:
        """Unless it is lasting or has an action, a message goes by itself, or at an edit."""
        lasting = lasting or bool(action)
        self.message.setText(text if len(text) < 600 else text[:600] + "…")
        self.setAccessibleName(text)
        self._on_action = on_action
        self._about = None if lasting else self._state()
        self.action.show_text(action)
        self.action.setVisible(bool(action))
        self._timer.stop()
        if not lasting:
            self._timer.start()
        self.place()
        self.show()
        self.raise_()

    def say_first(self, text: str) -> None:
        """A lasting message, ahead of any that is up, which keeps its action."""
        if self.isHidden():
            self.say(text, lasting=True)
        else:
            action = "" if self.action.isHidden() else self.action.text()
            self.say(f"{text} {self.message.text()}", action, self._on_action, lasting=True)

    def offer_undo(self, text: str) -> None:
        """Report the last edit. The offer goes at the next one, which Undo would take instead."""
        self.offer(text, "Undo", self._session.undo)

    def offer(self, text: str, action: str, on_action: Callable[[], object]) -> None:
        """A message with an action, which still goes by itself or at an edit."""
        self.say(text, action, on_action)
        self._about = self._state()
        self._timer.start()

    def place(self) -> None:
        parent, layout = self.parentWidget(), self.layout()
        assert parent and layout
        text = self.message.fontMetrics().horizontalAdvance(self.message.text())
        button = 0 if self.action.isHidden() else self.action.sizeHint().width() + 6
        width = min(text + button + 76, parent.width() - 40)
        stacked = width - button - 76 < min(text, _LEAST_BESIDE_ACTION)
        direction = QBoxLayout.Direction
        self._content.setDirection(direction.TopToBottom if stacked else direction.LeftToRight)
        width = min(max(text, button) + 76, parent.width() - 8) if stacked else width
        self._content.invalidate()
        layout.invalidate()
        height = layout.heightForWidth(width) + 2
        self.setGeometry(
            (parent.width() - width) // 2, parent.height() - height - 52 - self.lift, width, height
        )

    def _state(self) -> object:
        return self._session.experiment, self._session.waiting

    def _drop_if_outdated(self) -> None:
        if self._about not in (None, self._state()):
            self._about = None
            self.hide()

    def _act(self) -> None:
        self.hide()
        if self._on_action:
            self._on_action()
