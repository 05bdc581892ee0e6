"""The quiet line that says why controls are gray."""

from playground.session.session import Session
from playground.session.text.locks import summary
from playground.ui.base.controls import Line


class LockNote(Line):
    def __init__(self, session: Session) -> None:
        super().__init__("muted")
        self._session = session
        self.hide()
        session.changed.connect(self._refresh)

    def _refresh(self) -> None:
        self.setText(text := summary(self._session.locks))
        self.setVisible(bool(text))
